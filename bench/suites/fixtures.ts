/** Many short fixtures through the real command, each in a fresh process, against a plain process for each. */
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import pLimit from "p-limit";
import { readReplayFile } from "../../tools/host/files/read.ts";
import { Runner } from "../../tools/host/runner/runner.ts";
import verifyTask from "../../tools/host/verify/verify-task.ts";
import { type Row, within } from "../row.ts";

const ROOT = resolve(import.meta.dir, "../..");
const FIXTURE = join(ROOT, "fixtures/replays/coins-win.replay.json");
const FIXTURES = 500;
const PEER_FIXTURES = 50;
const BUDGET_MS = 40;

async function msEach(count: number, work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / count;
}

export default async function* fixtures(): AsyncIterable<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ticktape-fixtures-"));
  try {
    for (let index = 0; index < FIXTURES; index++) copyFileSync(FIXTURE, join(folder, `${index}.replay.json`));
    const ours = await msEach(FIXTURES, () =>
      Bun.$`${process.execPath} tools/cli/main.ts verify ${folder}`.cwd(ROOT).quiet(),
    );
    const game = { module: join(ROOT, "examples/coins/game.ts") };
    const request = { file: FIXTURE, replay: readReplayFile(FIXTURE) };
    const plain = await msEach(PEER_FIXTURES, () =>
      pLimit(availableParallelism()).map(Array(PEER_FIXTURES).keys(), () =>
        new Runner().call(verifyTask, game, request),
      ),
    );
    yield {
      ...within({
        work: `verify each of ${FIXTURES} short fixtures`,
        ours,
        peer: ["an unbundled process each", plain],
        unit: "ms",
      }),
      target: { text: `at most ${BUDGET_MS} ms`, isMet: ours <= BUDGET_MS },
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
