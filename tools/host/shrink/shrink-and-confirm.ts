/** Shrinks away from the tool's own process, and trusts a result only if its very text fails alike in a fresh one. */

import { decodeReplay } from "../../../src/replay/index.ts";
import { unwrap } from "../../../src/values/internal.ts";
import { explainFaults } from "../lines/fault-lines.ts";
import type { Answer, Runner } from "../runner/runner.ts";
import type { Subject } from "../runner/task.ts";
import shrinkTask, { type ShrinkReply, type ShrinkRequest } from "./shrink-task.ts";
import { signatureOf } from "./signature.ts";

/** For one failure, unless the user sets a limit. */
export const SHRINK_SECONDS = 20;

/** The value is absent if the inputs do not fail. */
export async function shrinkAndConfirm(
  runner: Runner,
  game: Subject,
  request: ShrinkRequest,
): Promise<Answer<ShrinkReply | undefined>> {
  const answer = await confirmed(runner, game, request);
  if (!answer.value) return answer;
  const [fault] = await explainFaults(runner, game, { inputs: answer.value.inputs }, [answer.value.fault]);
  return { value: { ...answer.value, fault } };
}

async function confirmed(
  runner: Runner,
  game: Subject,
  request: ShrinkRequest,
): Promise<Answer<ShrinkReply | undefined>> {
  const cutOnly = (inputs = request.inputs): Promise<Answer<ShrinkReply | undefined>> =>
    runner.call(shrinkTask, game, { ...request, inputs, deadline: 0 });
  const answer = await runner.call(shrinkTask, game, request);
  // A trial may hang or kill the process where the inputs themselves do not.
  if (answer.stop) return cutOnly();
  if (!answer.value) return answer;
  const { text, inputs, fault } = answer.value;
  const again = await cutOnly(text === undefined ? inputs : unwrap(decodeReplay(text)));
  return again.value && signatureOf(again.value.fault) === signatureOf(fault) ? answer : cutOnly();
}
