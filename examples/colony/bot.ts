/** What the bots know of the colony. Every two seconds one may mark a whole chunk, judging by what is lit. */
import type { Action, BotDefinition, Evaluation, Point, ReadContext } from "ticktape";
import { ALL_CELLS, indexOf, neighboursOf } from "./cells.ts";
import { CHUNKS, generateRows } from "./generate.ts";
import { ToCamp, UNREACHABLE } from "./paths.ts";
import { ticksLeft } from "./rules.ts";
import { type config, Fog, HARDNESS, isOre, type Mark, ORES, Orders, Stock, Terrain, TICK_RATE } from "./state.ts";

/** How many chunks are offered: those that show the most ore. */
const CHOICES = 3;
/** What a cell of ore counts for once it is marked, and again once it is mined, if delivered ore counts for 1. */
const PROMISE = 0.3;

function legalActions({ world }: ReadContext): Action<typeof Mark>[] {
  const { tiles } = world.resource(Terrain);
  const { lit } = world.resource(Fog);
  const { marks } = world.resource(Orders);
  const toCamp = world.derived(ToCamp);
  const isNew = ({ x, y }: Point): boolean =>
    marks.get(x, y) === "none" && (!lit.get(x, y) || tiles.get(x, y) in HARDNESS);
  const isAtHand = (cell: Point): boolean => neighboursOf(cell).some((way) => toCamp[indexOf(way)] !== UNREACHABLE);
  const oreIn = (cells: Point[]): number => cells.filter(({ x, y }) => lit.get(x, y) && isOre(tiles.get(x, y))).length;
  return CHUNKS.map((chunk) => chunk.filter(isNew))
    .filter((cells) => cells.some(isAtHand))
    .sort((a, b) => oreIn(b) - oreIn(a))
    .slice(0, CHOICES)
    .map((cells) => ({ type: "intent", name: "mark", payload: { cells } }));
}

function evaluate(context: ReadContext<typeof config>): Evaluation {
  const { world, config } = context;
  const { tiles } = world.resource(Terrain);
  const { lit } = world.resource(Fog);
  const { marks } = world.resource(Orders);
  const { mined, delivered } = world.resource(Stock);
  const seen = ALL_CELLS.filter(({ x, y }) => lit.get(x, y));
  let progress = 0;
  for (const ore of ORES) {
    const marked = seen.filter(({ x, y }) => tiles.get(x, y) === ore && marks.get(x, y) !== "none").length;
    const worth = PROMISE * (marked + 2 * (mined.get(ore) ?? 0)) + (1 - 2 * PROMISE) * (delivered.get(ore) ?? 0);
    progress += Math.min(worth / config.quota[ore], 1) / ORES.length;
  }
  const lamps = ticksLeft(context) / (config.seconds * TICK_RATE);
  return { margins: { lamps: lamps + progress }, progress, capacity: seen.length / ALL_CELLS.length };
}

export const bot: BotDefinition<typeof Mark, typeof config> = {
  legalActions,
  determinize({ world, rng }) {
    const { tiles } = world.resource(Terrain);
    const { lit } = world.resource(Fog);
    const guess = generateRows(rng);
    for (const { x, y } of ALL_CELLS) if (!lit.get(x, y)) tiles.set(x, y, guess[y][x]);
  },
  evaluate,
  weights: { lamps: 1, progress: 4 },
  decisionTicks: 2 * TICK_RATE,
};
