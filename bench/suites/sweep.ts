/** The deck's default sweep through the real command, start-up included, with one job and with two. */
import { resolve } from "node:path";
import type { SweepReport } from "../../src/bots/sweep/report.ts";
import { median } from "../measure.ts";
import { fasterThan, figure, type Row, within } from "../row.ts";

const ROUNDS = 3;
const COMMAND = ["tools/cli/main.ts", "sweep", "--game", "examples/deck/game.ts", "--json"];

function sweepWith(jobs: number): { seconds: number; json: string } {
  const startNs = Bun.nanoseconds();
  const { success, stdout, stderr } = Bun.spawnSync([process.execPath, ...COMMAND, "--jobs", `${jobs}`], {
    cwd: resolve(import.meta.dir, "../.."),
  });
  if (!success) throw new Error(`the sweep failed: ${stderr}`);
  return { seconds: (Bun.nanoseconds() - startNs) / 1e9, json: stdout.toString() };
}

export default function* sweep(): Iterable<Row> {
  const rounds = Array.from({ length: ROUNDS }, () => [sweepWith(1), sweepWith(2)]);
  const { json } = rounds[0][0];
  if (rounds.flat().some((run) => run.json !== json)) throw new Error("the sweeps gave different reports");
  const [one, two] = [0, 1].map((side) => median(rounds.map((round) => round[side].seconds)));
  const { results }: SweepReport = JSON.parse(json);
  const [games, capped, decisions] = (["games", "capped", "decisions"] as const).map((key) =>
    results.reduce((sum, row) => sum + row[key], 0),
  );

  yield within({
    work: `sweep the deck, ${figure(games)} games`,
    ours: two,
    peer: ["budget", 15],
    unit: "s",
    target: 1,
  });
  yield fasterThan({ work: "with two jobs", ours: two, peer: ["one job", one], unit: "s", target: 1.7 });
  yield {
    work: "its decisions per second",
    ours: figure(decisions / two),
    against: `one job: ${figure(decisions / one)}`,
    ratio: "",
  };
  yield {
    work: "its capped runs",
    ours: figure(capped),
    against: `games: ${figure(games)}`,
    ratio: `${figure((100 * capped) / games)}%`,
    target: { text: "under 2%", isMet: capped / games < 0.02 },
  };
}
