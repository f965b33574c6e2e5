/** Moves the one sim to another run or an earlier tick, so that its recorder still holds a replay that leads there. */

import type { SimOptions } from "../../../../src/core/index.ts";
import {
  disposingOnFailure,
  expectSavable,
  internalsOf,
  restartSimulation,
  type Simulation,
} from "../../../../src/core/internal.ts";
import { decodeReplay, decodeSave, type Replay } from "../../../../src/replay/index.ts";
import {
  ComparedPlayback,
  checkInputs,
  checkRenumbered,
  recordedTrace,
  upTo,
} from "../../../../src/replay/internal.ts";
import { expectInteger, fail, unwrap } from "../../../../src/values/internal.ts";
import type { RemoteReply, RequestOf, Status } from "./messages.ts";
import { statusOf } from "./read.ts";

export const DEFAULT_SEED = 1;

export function start(sim: Simulation, request: RequestOf<"start">): RemoteReply<typeof request> {
  const { seed = DEFAULT_SEED, level, config, save, replay, tick } = request;
  if (replay !== undefined) {
    const divergedAt = follow(sim, unwrap(decodeReplay(replay)), tick);
    return { ...statusOf(sim), divergedAt };
  }
  if (save !== undefined) sim.copyFrom(internalsOf(unwrap(decodeSave(sim.game, save))));
  else restartSimulation(sim, { seed, level, config } as SimOptions);
  return statusOf(sim);
}

/** By default to the last whole tick, which undoes a crash. Input that was waiting there is dropped. */
export function rewind(sim: Simulation, replay: Replay, request: RequestOf<"rewind">): Status {
  expectSavable(sim.game, "rewind");
  const inputs = unwrap(checkInputs(sim.game, replay));
  const tick = expectInteger(request.tick ?? sim.tick, "the tick to rewind to", inputs.firstTick, inputs.lastTick);
  const unposed = { ...upTo(inputs, tick), feed: (past: Simulation) => past.tick < tick && inputs.feed(past) };
  const expected = { firstTick: inputs.firstTick, checks: replay.expected.checks };
  const past = new ComparedPlayback(unposed, expected, { probes: sim.probes });
  disposingOnFailure(past, () => {
    const { divergedAt } = past.playTo().orThrow();
    if (divergedAt !== undefined)
      fail("bad-call", `cannot rewind: the same input led to another state at tick ${divergedAt}; run ticktape audit`);
  });
  sim.copyFrom(past.sim);
  // Posed again on the sim itself, so that its recorder and its journal both see them.
  if (request.keepPoses ?? true) inputs.feed(sim);
  sim.controls.dropPending();
  return statusOf(sim);
}

/** Plays the replay on the sim itself, which keeps its history. Returns the first tick that differs, if any does. */
function follow(sim: Simulation, replay: Replay, asked: number | undefined): number | undefined {
  const inputs = checkRenumbered(sim.game, replay);
  const { firstTick, lastTick } = inputs;
  const last = expectInteger(asked ?? lastTick, "the tick of the replay", firstTick, lastTick);
  inputs.restart(sim);
  return new ComparedPlayback(inputs, recordedTrace(replay), { sim }).playTo(last).orThrow().divergedAt;
}
