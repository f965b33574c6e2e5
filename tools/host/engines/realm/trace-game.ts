/** Bundled with the game: one plain run, which says where it is before each system. */
import type { Game } from "../../../../src/core/index.ts";
import { type Probe, unwrap } from "../../../../src/core/internal.ts";
import { checkInputs, type Trace, TracedPlayback } from "../../../../src/replay/internal.ts";
import type { OnBeat, TraceRequest } from "./protocol.ts";

export function traceGame(game: Game, { inputs, watch }: TraceRequest, beat: OnBeat): Trace {
  const heartbeat: Probe = { enter: (system, state) => beat(system, state.tick) };
  return new TracedPlayback(unwrap(checkInputs(game, inputs)), { watch, probes: [heartbeat] }).finish().trace;
}
