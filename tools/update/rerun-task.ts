/** In a fresh process: the text of a replay with today's expected values, or of the win that a bot makes of it. */

import { type PolicySettings, type Repair, repairReplay } from "../../src/bots/internal.ts";
import { encodeReplay, type Replay } from "../../src/replay/index.ts";
import {
  findReferences,
  makeFixtureUnder,
  overridesIn,
  type PlaybackFault,
  rerunReplay,
  verifyUnder,
} from "../../src/replay/internal.ts";
import { beat, HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask, THIS_ENGINE } from "../host/processes/task.ts";
import { withHeartbeat } from "../host/processes/with-heartbeat.ts";
import { withBuild } from "../host/project/build.ts";
import { loadGame } from "../host/project/load-game.ts";

export interface RerunRequest {
  readonly module: string;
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

export default defineTask(import.meta.url, async (request: RerunRequest): Promise<RerunReply> => {
  const game = await loadGame(request.module);
  const probes = [HEARTBEAT];
  let inputs: Replay = findReferences(game, request.replay, probes).inputs;
  if (inputs.hasWholeConfig && !inputs.start) inputs = { ...inputs, config: overridesIn(game, inputs.config) };
  let repair: RerunReply["repair"];
  if (request.repair) {
    const found = repairReplay(withHeartbeat(game), inputs, request.repair, { recordedOn: THIS_ENGINE });
    if (!found) return { faults: [] };
    const { replay, ...how } = found;
    [inputs, repair] = [replay, { ...how, ticks: replay.length }];
  }
  const rerun = rerunReplay(game, inputs, { probes, health: "exact" });
  // The only fault that a passing file can have is a NaN from before format 3.
  const holdsNaN = request.isPassing && rerun.faults.some(({ kind }) => kind === "nan");
  const faults = rerun.faults.filter(({ kind }) => !(holdsNaN && kind === "nan"));
  const replay = rerun.replay && {
    ...rerun.replay,
    expected: { ...rerun.replay.expected, ...(holdsNaN && { holdsNaN }) },
  };
  // A second run in one process shows state that the first left behind.
  if (!replay || faults.length > 0 || !verifyUnder(probes, game, replay).ok) return { faults, repair };
  const fixture = withBuild(makeFixtureUnder(probes, game, replay), request.module);
  beat();
  return { text: encodeReplay(fixture), faults, repair };
});
