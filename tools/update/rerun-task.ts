/** In a fresh process: the text of a fixture with these inputs and today's expected values. */

import { encodeReplay, type Replay, type ReplayInputs, verifyReplay } from "../../src/replay/index.ts";
import { type PlaybackFault, rerunReplay } from "../../src/replay/internal.ts";
import { fixtureOf } from "../host/page-runs/page-facts.ts";
import { withBuild } from "../host/project/build.ts";
import { beat } from "../host/runner/heartbeat.ts";
import { defineTask } from "../host/runner/task.ts";

export interface RerunRequest extends Pick<Replay, "proves" | "policy"> {
  readonly inputs: ReplayInputs;
  /** Whether the run is as recorded, so that nothing in it is new. */
  readonly isPassing: boolean;
}

export interface RerunReply {
  /** Absent if the run has a fault or does not repeat. */
  readonly text?: string;
  readonly faults: readonly PlaybackFault[];
}

export default defineTask(import.meta.url, async (request: RerunRequest, { module, load }): Promise<RerunReply> => {
  const { inputs, isPassing, proves, policy } = request;
  const game = await load();
  const rerun = rerunReplay(game, inputs, { health: "exact" });
  // The only fault that a passing file can have is a NaN from before format 3.
  const holdsNaN = isPassing && rerun.faults.some(({ kind }) => kind === "nan");
  const faults = rerun.faults.filter(({ kind }) => !(holdsNaN && kind === "nan"));
  const replay = rerun.replay && {
    ...rerun.replay,
    proves,
    policy,
    expected: { ...rerun.replay.expected, ...(holdsNaN && { holdsNaN }) },
  };
  // A second run in one process shows state that the first left behind.
  if (!replay || faults.length > 0 || !verifyReplay(game, replay).ok) return { faults };
  const fixture = withBuild(fixtureOf(game, replay), module);
  beat();
  return { text: encodeReplay(fixture), faults };
});
