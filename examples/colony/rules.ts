/** The systems. The player only marks cells; each miner finds its own work, digs, and hauls the ore to the camp. */
import type { Point, ReadContext } from "ticktape";
import { CAMP_CELLS, indexOf, neighboursOf } from "./cells.ts";
import { liftFog } from "./fog.ts";
import { generateRows } from "./generate.ts";
import { Crowd, ToCamp, ToWork, UNREACHABLE } from "./paths.ts";
import {
  BAG_SIZE,
  Bag,
  CAMP,
  type ColonyContext,
  type config,
  Fog,
  HARDNESS,
  isOre,
  Jobs,
  loadOf,
  Mark,
  ORES,
  Orders,
  Position,
  Stock,
  Terrain,
  TICK_RATE,
} from "./state.ts";

/** The most cells that one miner takes at a time. */
const CLAIM = 2;
/** The chance that a miner with empty hands moves in a tick. Without it they would all walk as one. */
const HURRY = 0.7;

export function found({ world, rng, config }: ColonyContext): void {
  world.resource(Terrain).tiles.replace(generateRows(rng));
  for (let miner = 0; miner < config.miners; miner++)
    world.spawn(Position(CAMP_CELLS[miner % CAMP_CELLS.length]), Bag(), Jobs());
  liftFog(world);
}

/** Any cell in the dark can be marked, so that marking tells the player nothing. A miner finishes what it has taken. */
export function takeOrders({ world, input }: ColonyContext): void {
  const { tiles } = world.resource(Terrain);
  const { lit } = world.resource(Fog);
  const { marks } = world.resource(Orders);
  for (const { cells, erase } of input.intents(Mark)) {
    for (const { x, y } of cells) {
      if (marks.get(x, y) === "taken" || (lit.get(x, y) && !HARDNESS[tiles.get(x, y)])) continue;
      marks.set(x, y, erase ? "none" : "open");
    }
  }
}

export function takeJobs({ world }: ColonyContext): void {
  const { marks } = world.resource(Orders);
  const toWork = world.derived(ToWork);
  world.each([Position, Bag, Jobs], (at, { items }, { queue }) => {
    if (queue.length > 0) return;
    const [steps, room] = [toWork[indexOf(at)], BAG_SIZE - loadOf(items)];
    if (items.length > 0 && (room === 0 || steps > 1)) queue.push({ kind: "haul", x: CAMP.x, y: CAMP.y });
    else if (steps === 0) {
      const open = neighboursOf(at).filter(({ x, y }) => marks.get(x, y) === "open");
      for (const { x, y } of open.slice(0, Math.min(CLAIM, room))) {
        marks.set(x, y, "taken");
        queue.push({ kind: "dig", x, y });
      }
    }
  });
}

export function walk({ world, rng }: ColonyContext): void {
  // Asked for once, before the loop: each step changes `Position`, so inside it `Crowd` would be built for every miner.
  const [toCamp, toWork, crowd] = [world.derived(ToCamp), world.derived(ToWork), world.derived(Crowd)];
  const crowdAt = (cell: Point): number => crowd.get(indexOf(cell)) ?? 0;
  world.each([Position, Jobs], (at, { queue }) => {
    const job = queue.at(0);
    if (job ? job.kind === "dig" : !rng.chance(HURRY)) return;
    const here = indexOf(at);
    const flow = job || toWork[here] === UNREACHABLE ? toCamp : toWork;
    const ways = neighboursOf(at).filter((way) => flow[indexOf(way)] < flow[here]);
    // At a goal there is no way down, and a miner only steps aside from a crowd.
    if (ways.length === 0 && rng.chance(1 / 4))
      ways.push(...neighboursOf(at).filter((way) => flow[indexOf(way)] === 0 && crowdAt(way) + 1 < crowdAt(at)));
    if (ways.length === 0) return;
    const { x, y } = ways.reduce((best, way) => (crowdAt(way) < crowdAt(best) ? way : best));
    at.x = x;
    at.y = y;
  });
}

export function dig({ world, emit }: ColonyContext): void {
  const { tiles } = world.resource(Terrain);
  const { marks } = world.resource(Orders);
  const { mined } = world.resource(Stock);
  const before = world.derived(ToCamp);
  world.each([Bag, Jobs], ({ items }, { queue }) => {
    const job = queue.at(0);
    if (job?.kind !== "dig") return;
    const { x, y } = job;
    const tile = tiles.get(x, y);
    if (++job.effort < (HARDNESS[tile] ?? 0)) return;
    queue.shift();
    tiles.set(x, y, "floor");
    marks.set(x, y, "none");
    if (!isOre(tile)) return;
    const stack = items.find(({ ore }) => ore === tile);
    if (stack) stack.count++;
    else items.push({ ore: tile, count: 1 });
    mined.set(tile, (mined.get(tile) ?? 0) + 1);
    emit("mined", { ore: tile, x, y });
  });
  liftFog(world, before);
}

export function unload({ world }: ColonyContext): void {
  const { delivered } = world.resource(Stock);
  const toCamp = world.derived(ToCamp);
  world.each([Position, Bag, Jobs], (at, { items }, { queue }) => {
    if (queue.at(0)?.kind !== "haul" || toCamp[indexOf(at)] > 0) return;
    for (const { ore, count } of items) delivered.set(ore, (delivered.get(ore) ?? 0) + count);
    items.clear();
    queue.shift();
  });
}

export function ticksLeft({ time, config: { seconds } }: Pick<ReadContext<typeof config>, "time" | "config">): number {
  return seconds * TICK_RATE - time.tick;
}

export function judge(context: ColonyContext): void {
  const { world, config, end } = context;
  const { delivered } = world.resource(Stock);
  if (ORES.every((ore) => (delivered.get(ore) ?? 0) >= config.quota[ore])) end({ result: "win" });
  else if (ticksLeft(context) <= 0) end({ result: "loss", cause: "the lamps went out" });
}
