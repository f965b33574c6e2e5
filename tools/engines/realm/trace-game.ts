/** Bundled with the game: one plain run, which says where it is before each system. */
import type { Game } from "../../../src/core/declare/game.ts";
import { unwrap } from "../../../src/core/failure.ts";
import type { Probe } from "../../../src/core/sim/run-systems.ts";
import { checkInputs } from "../../../src/replay/checked-inputs.ts";
import { type Trace, TracedPlayback } from "../../../src/replay/trace/trace.ts";
import type { OnBeat, TraceRequest } from "./protocol.ts";

export function traceGame(game: Game, { inputs, watch }: TraceRequest, beat: OnBeat): Trace {
  const heartbeat: Probe = { enter: (system, state) => beat(system, state.tick) };
  return new TracedPlayback(unwrap(checkInputs(game, inputs)), { watch, probes: [heartbeat] }).playTo().trace;
}
