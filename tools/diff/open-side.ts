/** In a side's process: its game, and the replay with the entity numbers that the game gives. */
import type { Game } from "../../src/core/index.ts";
import type { Probe } from "../../src/core/internal.ts";
import type { Crash, Replay } from "../../src/replay/index.ts";
import { findReferences } from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { loadGame } from "../host/project/load-game.ts";

export interface SideRequest {
  readonly module: string;
  readonly replay: Replay;
  /** A system that is known never to return. It throws instead, so that what came before it comes back. */
  readonly halt?: Crash;
}

export async function openSide(request: SideRequest): Promise<{ game: Game; replay: Replay; probes: Probe[] }> {
  const game = await loadGame(request.module);
  const probes = request.halt ? [HEARTBEAT, halting(request.halt)] : [HEARTBEAT];
  // If an entity is lost, the run has left the recording before that, and the input up to there shows where.
  return { game, replay: findReferences(game, request.replay, probes).inputs, probes };
}

function halting(halt: Crash): Probe {
  return {
    enter(system, { tick }) {
      if (tick === halt.tick && system === halt.system) throw new Error(halt.message);
    },
  };
}
