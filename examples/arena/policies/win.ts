/** Plays every seat to win: keeps clear of danger, gathers loot, leads its shots and buys what it can afford. */
import type { ActionOf, Point, ReadonlyWorld } from "ticktape";
import type { Policy } from "ticktape/bots";
import type arena from "../game.ts";
import { distance, lengthOf, nearest } from "../geometry.ts";
import { Enemy, HEIGHT, Pickup, Pillar, Player, Position, WIDTH } from "../state.ts";
import { affordableUpgrades, eachThreat, shooting } from "../tactics.ts";

/** Ten decisions a second are enough to win, and keep the recording short. */
const THINK_TICKS = 6;
const FORESIGHT_SECONDS = 0.25;
/** How many enemies make a time-stop worth fetching. */
const CROWD = 4;

const win: Policy<typeof arena> = ({ world, tick }) => {
  if (tick % THINK_TICKS !== 0) return;
  const actions: ActionOf<typeof arena>[] = [];
  world.each([Position, Player], (me, { seat: player }) => {
    const { x, y } = heading(world, me);
    actions.push({ type: "axis", name: "moveX", value: x, player }, { type: "axis", name: "moveY", value: y, player });
    actions.push(...shooting(world, me, player));
  });
  const [upgrade] = affordableUpgrades(world);
  if (upgrade) actions.push({ type: "intent", name: "buy", payload: { upgrade } });
  return actions;
};

export default win;

/** Towards the nearest loot, or the middle, and away from where each threat is about to be. */
function heading(world: ReadonlyWorld, me: Point): Point {
  const loot: Point[] = [];
  world.each([Position, Pickup], (position, { kind }) => {
    if (kind !== "time-stop" || world.count(Enemy) >= CROWD) loot.push(position);
  });
  const goal = loot.length > 0 ? nearest(loot, me.x, me.y) : { x: WIDTH / 2, y: HEIGHT / 2 };
  const pull = 1 / Math.max(distance(me, goal), 40);
  let x = (goal.x - me.x) * pull;
  let y = (goal.y - me.y) * pull;
  eachThreat(world, me, FORESIGHT_SECONDS, (closeness, dx, dy) => {
    const gap = lengthOf(dx, dy) || 1;
    x += (dx / gap) * closeness * closeness * 8;
    y += (dy / gap) * closeness * closeness * 8;
  });
  // Sideways round a pillar, since walking straight at one goes nowhere.
  world.each([Position, Pillar], (centre, { radius }) => {
    const gap = distance(me, centre);
    if (gap > radius + 20) return;
    x += (centre.y - me.y) / gap;
    y += (me.x - centre.x) / gap;
  });
  const length = Math.max(lengthOf(x, y), 1);
  return { x: x / length, y: y / length };
}
