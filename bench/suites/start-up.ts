/** `verify` on one short fixture through the real command, from the start of its process to its exit. */
import { bundledCommand, COINS_FIXTURE, FROM_SOURCE, verifyCoins } from "../command.ts";
import { race } from "../measure.ts";
import { type Row, within } from "../row.ts";

const BUDGET_MS = 80;

export default function* startUp(): Iterable<Row> {
  const bundle = bundledCommand();
  const us = race({
    ours: { run: () => verifyCoins(bundle, COINS_FIXTURE) },
    source: { run: () => verifyCoins(FROM_SOURCE, COINS_FIXTURE) },
  });
  const [ours, source] = [us.ours / 1000, us.source / 1000];
  yield {
    ...within({ work: "verify a short fixture, start to exit", ours, peer: ["from the source", source], unit: "ms" }),
    target: { text: `at most ${BUDGET_MS} ms`, isMet: ours <= BUDGET_MS },
  };
}
