/** Shrinks away from the tool's own process, and trusts a result only if its very text fails alike in a fresh one. */
import { unwrap } from "../../src/core/failure.ts";
import { decodeReplay } from "../../src/replay/file/decode.ts";
import { type Answer, inFreshProcess, type ProcessOptions } from "../processes/game-process.ts";
import type { ShrinkReply, ShrinkRequest } from "./shrink-task.ts";
import { signatureOf } from "./signature.ts";

/** The value is absent if the inputs do not fail. */
export async function reduce(
  request: ShrinkRequest,
  options: ProcessOptions,
): Promise<Answer<ShrinkReply | undefined>> {
  const cutOnly = (inputs = request.inputs): Promise<Answer<ShrinkReply | undefined>> =>
    inFreshProcess("shrink", { ...request, inputs, deadline: 0 }, options);
  const answer = await inFreshProcess("shrink", request, options);
  // A trial may hang or kill the process where the inputs themselves do not.
  if (answer.stop) return cutOnly();
  if (!answer.value) return answer;
  const { text, inputs, failure } = answer.value;
  const again = await cutOnly(text === undefined ? inputs : unwrap(decodeReplay(text)));
  return again.value && signatureOf(again.value.failure) === signatureOf(failure) ? answer : cutOnly();
}
