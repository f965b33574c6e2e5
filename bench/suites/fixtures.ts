/** Many short fixtures through the real command, each in a fresh process. */
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundledCommand, COINS_FIXTURE, FROM_SOURCE, verifyCoins } from "../command.ts";
import { type Row, within } from "../row.ts";

const FIXTURES = 500;
const BUDGET_MS = 25;

function msEach(command: string, folder: string): number {
  const start = performance.now();
  verifyCoins(command, folder);
  return (performance.now() - start) / FIXTURES;
}

export default function* fixtures(): Iterable<Row> {
  const folder = mkdtempSync(join(tmpdir(), "ticktape-fixtures-"));
  try {
    for (let index = 0; index < FIXTURES; index++) copyFileSync(COINS_FIXTURE, join(folder, `${index}.replay.json`));
    const [ours, source] = [msEach(bundledCommand(), folder), msEach(FROM_SOURCE, folder)];
    const work = `verify each of ${FIXTURES} short fixtures`;
    yield {
      ...within({ work, ours, peer: ["from the source", source], unit: "ms" }),
      target: { text: `at most ${BUDGET_MS} ms`, isMet: ours <= BUDGET_MS },
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
