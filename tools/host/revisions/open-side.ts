/** In a side's process: its game, and the replay with the entity numbers that the game gives. */
import type { Game } from "../../../src/core/index.ts";
import type { Crash, Replay } from "../../../src/replay/index.ts";
import { findReferences } from "../../../src/replay/internal.ts";
import type { LoadableSubject } from "../runner/task.ts";

export interface SideRequest {
  readonly replay: Replay;
  /** A system that is known never to return. It throws instead, so that what came before it comes back. */
  readonly halt?: Crash;
}

export async function openSide(
  { replay, halt }: SideRequest,
  { load }: LoadableSubject,
): Promise<{ game: Game; replay: Replay }> {
  const loaded = await load();
  const game = halt ? { ...loaded, probes: [...loaded.probes, halting(halt)] } : loaded;
  // If an entity is lost, the run has left the recording before that, and the input up to there shows where.
  return { game, replay: findReferences(game, replay).inputs };
}

function halting(halt: Crash): Game["probes"][number] {
  return {
    enter(system, { tick }) {
      if (tick === halt.tick && system === halt.system) throw new Error(halt.message);
    },
  };
}
