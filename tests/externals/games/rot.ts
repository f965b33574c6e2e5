/** A walker who crosses a generated dungeon, looks about, and tires by a normal distribution. */
import "ticktape/portable";
import * as ROT from "rot-js";
import { defineGame, external } from "ticktape";

const Dungeon = external("Dungeon", {
  create() {
    // rot-js seeded itself from the host's clock as it loaded, which was outside game code.
    ROT.RNG.setSeed(Date.now() * Math.random());
    const floor = new Set();
    const digger = new ROT.Map.Digger(40, 25).create((x, y, isWall) => isWall || floor.add(`${x},${y}`));
    const rooms = digger.getRooms().map((room) => room.getCenter());
    return { isOpen: (x, y) => floor.has(`${x},${y}`), rooms, path: [rooms[0]], seen: 0, fatigue: 0 };
  },
  observe: ({ rooms, path, seen, fatigue }) => ({ rooms, path, seen, fatigue }),
});

function walk({ world }) {
  const dungeon = world.external(Dungeon);
  const { isOpen, rooms, path } = dungeon;
  const here = path.shift();
  if (path.length === 0)
    new ROT.Path.AStar(...ROT.RNG.getItem(rooms), isOpen).compute(...here, (x, y) => path.push([x, y]));
  new ROT.FOV.PreciseShadowcasting(isOpen).compute(...here, 5, () => dungeon.seen++);
  dungeon.fatigue = ROT.RNG.getNormal();
}

export default defineGame({ id: "rot", externals: [Dungeon], stages: { update: [walk] } });
