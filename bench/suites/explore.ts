/** The time to a game's first win with no hint, against random input, which gets a fixed number of ticks. */
import type { Game } from "ticktape";
import { explore } from "ticktape/bots";
import { planRun } from "../../src/bots/fuzz/fuzz-run.ts";
import { randomSource } from "../../src/bots/fuzz/random-input.ts";
import { startSimulation } from "../../src/core/internal.ts";
import crates from "../../tests/explore/games/crates.ts";
import keep from "../../tests/explore/games/keep.ts";
import slide from "../../tests/explore/games/slide.ts";
import spire from "../../tests/explore/games/spire.ts";
import { median } from "../measure.ts";
import { fasterThan, figure, type Row } from "../row.ts";

const SEEDS = [1, 2, 3];
const MAX_TICKS = 5_000_000;
const TARGET_SECONDS = 20;

/** The runs of `fuzz`, one after another. */
function winsAtRandom(game: Game): boolean {
  for (let [round, ticks] = [0, 0]; ticks < MAX_TICKS; round++) {
    const run = planRun(1, game.id, null, round);
    const sim = startSimulation(game, { seed: run.seed });
    const next = randomSource(game, run.seed);
    for (; sim.tick < run.ticks && !sim.outcome; ticks++) {
      for (const action of next(sim)) sim.controls.give(action);
      sim.step();
    }
    if (sim.outcome?.result === "win") return true;
  }
  return false;
}

function timed(play: () => boolean): { seconds: number; isWon: boolean } {
  const start = process.cpuUsage();
  const isWon = play();
  const { user, system } = process.cpuUsage(start);
  return { seconds: (user + system) / 1e6, isWon };
}

export default function* exploring(): Iterable<Row> {
  for (const game of [keep, spire, crates, slide] as Game[]) {
    const searches = SEEDS.map((seed) =>
      timed(() => explore(game, { starts: [{ seed: 1 }], seed, ticks: MAX_TICKS, tidy: false }).found !== undefined),
    );
    const ours = median(searches.map(({ seconds, isWon }) => (isWon ? seconds : Number.POSITIVE_INFINITY)));
    const random = timed(() => winsAtRandom(game));
    const work = `first win of ${game.id}, ${searches.filter(({ isWon }) => isWon).length} of ${SEEDS.length} seeds`;
    yield {
      ...fasterThan({ work, ours, peer: ["random input", random.seconds], unit: "s" }),
      ...(!random.isWon && { against: `random input: none in ${figure(random.seconds)} s`, ratio: "" }),
      ...(!Number.isFinite(ours) && { ours: "none", ratio: "" }),
      target: { text: `within ${TARGET_SECONDS} s`, isMet: ours <= TARGET_SECONDS },
    };
  }
}
