/** In a fresh process: the lines behind a fault of the plain run. */
import type { ReplayInputs } from "../../src/replay/index.ts";
import type { PlaybackFault } from "../../src/replay/internal.ts";
import { withLines } from "../host/lines/fault-lines.ts";
import { openInputs } from "../host/runner/open-inputs.ts";
import { defineTask } from "../host/runner/task.ts";

export default defineTask(
  import.meta.url,
  async ({ inputs, fault }: { inputs: ReplayInputs; fault: PlaybackFault }, subject): Promise<PlaybackFault> =>
    withLines(fault, (await openInputs(subject, inputs)).inputs),
);
