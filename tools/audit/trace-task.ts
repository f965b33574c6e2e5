/** In any engine: one plain run. */
import type { ReplayInputs } from "../../src/replay/index.ts";
import { type Trace, TracedPlayback, watchingWrites } from "../../src/replay/internal.ts";
import { openInputs } from "../host/runner/open-inputs.ts";
import { defineTask } from "../host/runner/task.ts";

export default defineTask(
  import.meta.url,
  async ({ inputs, watch }: { inputs: ReplayInputs; watch?: number }, subject): Promise<Trace> =>
    new TracedPlayback((await openInputs(subject, inputs)).inputs, watchingWrites(watch)).finish().trace,
);
