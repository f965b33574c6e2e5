/** What passes between the tool and an engine, as JSON, and how a game's bundle is called there. */
import { messageOf } from "../../../../src/core/internal.ts";
import type { ReplayInputs } from "../../../../src/replay/index.ts";
import type { Trace } from "../../../../src/replay/internal.ts";
import type { Reported } from "../../processes/supervise.ts";

export interface TraceRequest {
  readonly inputs: ReplayInputs;
  readonly watch?: number;
}

export type OnBeat = (system: string, tick: number) => void;

/** From the JSON of a request to the JSON of its answer. A game may fail to load in one engine only: that is a stop. */
export async function answerRequest(bundleUrl: string, request: string, beat: OnBeat): Promise<string> {
  let answer: Reported<Trace>;
  try {
    const { default: trace } = await import(bundleUrl);
    answer = { value: trace(JSON.parse(request), beat) };
  } catch (error) {
    answer = { reason: `did not load: ${messageOf(error)}` };
  }
  return JSON.stringify(answer);
}
