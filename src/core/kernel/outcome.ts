/** How a run ended. */
import { expectObject, expectText } from "../../values/internal.ts";

export type Outcome = {
  /** `"win"` and `"loss"` by convention. A replay ends as recorded when this is the same. */
  readonly result: string;
  /** What brought it about, such as `"starved"`. */
  readonly cause?: string;
  /** Where the run had got to, such as `"act 2"`. */
  readonly phase?: string;
};

export function checkOutcome(outcome: unknown, place: string): Outcome {
  const { result, cause, phase } = expectObject(outcome, place, ["result", "cause", "phase"]);
  return Object.freeze({
    result: expectText(result, `${place}.result`),
    ...(cause !== undefined && { cause: expectText(cause, `${place}.cause`) }),
    ...(phase !== undefined && { phase: expectText(phase, `${place}.phase`) }),
  });
}
