/** Climb two towers of floating ledges. A door opens once its key is taken, and a fall costs only the climb. */
import { action, type Context, component, defineGame, type Entity, field, resource } from "ticktape";
import type { Policy } from "ticktape/bots";

const ACCELERATION = 900;
const TOP_SPEED = 140;
const LEAP = 330;
const GRAVITY = 900;
const HALF_LEDGE = 32;
const DOOR_HEIGHT = 120;
const ABYSS = -150;

/** In pixels from the start. Altitude grows upwards. */
const Spot = component("Spot", { across: field.f64, altitude: field.f64 });
const Climber = component("Climber", { run: field.f64, rise: field.f64, airborne: field.bool, ledge: field.entity });
const Ledge = component("Ledge");
const Key = component("Key");
const Door = component("Door", { key: field.entity, exit: field.bool });
const Stats = resource("Stats", { deaths: field.i32 });
const Left = action.button("left");
const Right = action.button("right");
const Jump = action.button("jump");

/** Takes the ledges' coordinates in the order of the path, and the ledges of each key and its door. The last is the exit. */
function tower(across: number[], altitude: number[], locks: { key: number; door: number }[]) {
  return ({ world }: Context): void => {
    const spot = (ledge: number) => Spot({ across: across[ledge], altitude: altitude[ledge] });
    const ledges = across.map((_, ledge) => world.spawn(spot(ledge), Ledge()));
    for (const lock of locks) {
      const key = world.spawn(spot(lock.key), Key());
      world.spawn(spot(lock.door), Door({ key, exit: lock === locks.at(-1) }));
    }
    world.spawn(Spot(), Climber({ ledge: ledges[altitude.indexOf(0)] }));
  };
}

function climb({ world, input, time }: Context): void {
  world.each([Spot, Climber], (spot, climber) => {
    const wanted = (Number(input.held(Right)) - Number(input.held(Left))) * TOP_SPEED;
    const grip = ACCELERATION * time.dt;
    climber.run += Math.min(Math.max(wanted - climber.run, -grip), grip);
    if (input.pressed(Jump) && !climber.airborne) climber.rise = LEAP;
    climber.rise -= GRAVITY * time.dt;
    const before = spot.altitude;
    spot.across += climber.run * time.dt;
    spot.altitude += climber.rise * time.dt;
    climber.airborne = true;
    world.each([Spot, Ledge], (ledge, _, entity) => {
      if (Math.abs(ledge.across - spot.across) > HALF_LEDGE) return;
      if (before < ledge.altitude || spot.altitude > ledge.altitude) return;
      spot.altitude = ledge.altitude;
      Object.assign(climber, { rise: 0, airborne: false, ledge: entity });
    });
    if (spot.altitude > ABYSS) return;
    world.resource(Stats).deaths++;
    Object.assign(spot, { across: 0, altitude: 0 });
    Object.assign(climber, { run: 0, rise: 0 });
  });
}

function unlock({ world, level, changeLevel, end }: Context): void {
  world.each([Spot, Climber], (spot, climber) => {
    const touches = (thing: { across: number; altitude: number }, height: number) =>
      Math.abs(thing.across - spot.across) < 10 &&
      spot.altitude >= thing.altitude &&
      spot.altitude < thing.altitude + height;
    world.each([Spot, Key], (key, _, entity) => {
      if (touches(key, 24)) world.despawn(entity);
    });
    world.each([Spot, Door], (at, door, entity) => {
      if (!touches(at, DOOR_HEIGHT)) return;
      if (world.has(door.key)) {
        spot.across = at.across + (spot.across < at.across ? -10 : 10);
        climber.run = 0;
      } else if (!door.exit) world.despawn(entity);
      else if (level === "base") changeLevel("summit", { keep: [Stats] });
      else end({ result: "win" });
    });
  });
}

export default defineGame({
  id: "spire",
  components: [Spot, Climber, Ledge, Key, Door],
  resources: [Stats],
  actions: [Left, Right, Jump],
  levels: {
    base: tower([-208, -104, 0, 104, 208, 104, 0], [56, 20, 0, 36, 72, 108, 144], [{ key: 0, door: 6 }]),
    summit: tower(
      [312, 208, 104, 0, -104, -208, -312, -416, -312, -208, -104],
      [10, -20, 16, 0, 30, 60, 96, 132, 168, 204, 240],
      [
        { key: 0, door: 4 },
        { key: 8, door: 10 },
      ],
    ),
  },
  stages: { update: [climb, unlock] },
});

/** Hops from ledge to ledge towards the first key that is left, and then to the exit. */
export const solution: Policy = ({ world }) => {
  const spotOf = (entity: Entity) => world.get(entity, Spot) ?? { across: 0, altitude: 0 };
  const ledges = [...world.entities([Ledge])].sort((a, b) => a - b);
  const [key] = [...world.entities([Key])].sort((a, b) => a - b);
  const goal = key ? ledges.findIndex((ledge) => spotOf(ledge).altitude === spotOf(key).altitude) : ledges.length - 1;
  const held = { left: false, right: false, jump: false };
  world.each([Spot, Climber], ({ across }, { run, airborne, ledge }) => {
    const here = ledges.indexOf(ledge);
    const gap = spotOf(ledges[here + Math.sign(goal - here)]).across - across;
    const afterBraking = gap - (run * Math.abs(run)) / (2 * ACCELERATION);
    held.left = afterBraking < -3;
    held.right = afterBraking > 3;
    held.jump = !airborne && here !== goal && Math.abs(gap) < 80 && gap * run > 0;
  });
  return Object.entries(held).map(([name, down]) => ({ type: down ? "press" : "release", name }));
};
