/** `verify` on one short fixture through the real command, from the start of its process to its exit. */
import { resolve } from "node:path";
import { race } from "../measure.ts";
import { type Row, within } from "../row.ts";

const MAX_RATIO = 4;
const BUDGET_MS = 120;

function runBun(...args: string[]): void {
  const { success, stdout, stderr } = Bun.spawnSync([process.execPath, ...args], {
    cwd: resolve(import.meta.dir, "../.."),
  });
  if (!success) throw new Error(`bun ${args.join(" ")} failed: ${stdout}${stderr}`);
}

export default function* startUp(): Iterable<Row> {
  const us = race({
    ours: { run: () => runBun("tools/cli/main.ts", "verify", "fixtures/replays/coins-win.replay.json") },
    empty: { run: () => runBun("bench/empty.ts") },
  });
  const [ours, empty] = [us.ours / 1000, us.empty / 1000];
  yield {
    ...within({ work: "verify a short fixture, start to exit", ours, peer: ["an empty script", empty], unit: "ms" }),
    target: { text: `at most ${MAX_RATIO}x or ${BUDGET_MS} ms`, isMet: ours <= Math.max(MAX_RATIO * empty, BUDGET_MS) },
  };
}
