/** In a fresh process: the text of a replay with today's expected values, or of the win that a bot makes of it. */

import { type PolicySettings, type Repair, repairReplay } from "../../src/bots/internal.ts";
import { encodeReplay, makeFixture, type Replay, verifyReplay } from "../../src/replay/index.ts";
import { findReferences, overridesIn, type PlaybackFault, rerunReplay } from "../../src/replay/internal.ts";
import { withBuild } from "../host/project/build.ts";
import { THIS_ENGINE } from "../host/project/this-engine.ts";
import { beat } from "../host/runner/heartbeat.ts";
import { defineTask } from "../host/runner/task.ts";

export interface RerunRequest {
  readonly replay: Replay;
  /** Whether the run is as recorded, so that nothing in it is new. */
  readonly isPassing: boolean;
  /** How the bots play, if they are to finish the run. */
  readonly repair?: PolicySettings;
}

export interface RerunReply {
  /** Absent if the run has a fault or does not repeat, or no bot found a win. */
  readonly text?: string;
  readonly faults: readonly PlaybackFault[];
  /** `ticks` is the new length. */
  readonly repair?: Omit<Repair, "replay"> & { readonly ticks: number };
}

export default defineTask(import.meta.url, async (request: RerunRequest, { module, load }): Promise<RerunReply> => {
  const game = await load();
  let inputs: Replay = findReferences(game, request.replay).inputs;
  if (inputs.hasWholeConfig && !inputs.start) inputs = { ...inputs, config: overridesIn(game, inputs.config) };
  let repair: RerunReply["repair"];
  if (request.repair) {
    const found = repairReplay(game, inputs, request.repair, { recordedOn: THIS_ENGINE });
    if (!found) return { faults: [] };
    const { replay, ...how } = found;
    [inputs, repair] = [replay, { ...how, ticks: replay.length }];
  }
  const rerun = rerunReplay(game, inputs, { health: "exact" });
  // The only fault that a passing file can have is a NaN from before format 3.
  const holdsNaN = request.isPassing && rerun.faults.some(({ kind }) => kind === "nan");
  const faults = rerun.faults.filter(({ kind }) => !(holdsNaN && kind === "nan"));
  const replay = rerun.replay && {
    ...rerun.replay,
    expected: { ...rerun.replay.expected, ...(holdsNaN && { holdsNaN }) },
  };
  // A second run in one process shows state that the first left behind.
  if (!replay || faults.length > 0 || !verifyReplay(game, replay).ok) return { faults, repair };
  const fixture = withBuild(makeFixture(game, replay), module);
  beat();
  return { text: encodeReplay(fixture), faults, repair };
});
