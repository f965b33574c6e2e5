/** A tick of ten systems written with `each`, against the same ten written for koota and for miniplex. */
import { createWorld, trait, type World } from "koota";
import { World as Miniplex } from "miniplex";
import { race } from "../measure.ts";
import { fasterThan, type Row, within } from "../row.ts";
import { busyScene, COMPONENT_COUNT, MOVE, SYSTEM_COUNT, tenSystems } from "../scene.ts";
import { atEachSize } from "../sizes.ts";

/** For each system: enough for its loop to be compiled, and then optimised. */
const WARM_UP_VISITS = 3_000_000;

const traits = Array.from({ length: COMPONENT_COUNT }, () => trait({ x: 0, y: 0 }));
const systems = tenSystems<(world: World) => void>(
  `context.query(A, B).updateEach(([a, b]) => { ${MOVE} });`,
  (index) => ({ A: traits[index], B: traits[index + 1] }),
);

/** Plain objects and a `for` loop over the array of a query that is kept, which is faster than its iterator. */
function miniplexSystems(size: number): (() => void)[] {
  const world = new Miniplex<Record<string, { x: number; y: number }>>();
  const keys = Array.from({ length: SYSTEM_COUNT + 1 }, (_, index) => `vector${index}`);
  for (let index = 0; index < size; index++) {
    world.add(Object.fromEntries(keys.map((key) => [key, { x: index, y: 0.5 }])));
  }
  return keys.slice(1).map((second, index) => {
    // Compiled one by one, like ours, and with the names written out, as a game has them.
    const loop = `for (const { ${keys[index]}: a, ${second}: b } of query.entities) { ${MOVE} }`;
    return new Function("query", `"use strict"; return () => { ${loop} };`)(world.with(keys[index], second));
  });
}

function* each(size: number): Iterable<Row> {
  const sim = busyScene(size);
  const world = createWorld();
  const used = traits.slice(0, SYSTEM_COUNT + 1);
  for (let index = 0; index < size; index++) world.spawn(...used.map((vector) => vector({ x: index, y: 0.5 })));
  const loops = miniplexSystems(size);
  for (let visits = 0; visits < WARM_UP_VISITS; visits += size) {
    sim.step();
    for (const loop of loops) loop();
  }
  const { ours, koota, miniplex } = race({
    miniplex: {
      run() {
        for (const loop of loops) loop();
      },
    },
    ours: { run: () => sim.step() },
    koota: {
      run() {
        for (const system of systems) system(world);
      },
    },
  });
  yield fasterThan({ work: "each, ten systems", ours, peer: ["koota updateEach", koota], target: 4 });
  yield within({ work: "each, ten systems", ours, peer: ["miniplex", miniplex], target: 1.5 });
  world.destroy();
}

export default atEachSize(each);
