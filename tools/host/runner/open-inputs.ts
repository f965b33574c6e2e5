/** In a game's process: the game of an audit, and its inputs checked against it. */
import type { Game } from "../../../src/core/index.ts";
import type { ReplayInputs } from "../../../src/replay/index.ts";
import { type CheckedInputs, checkInputs } from "../../../src/replay/internal.ts";
import { unwrap } from "../../../src/values/internal.ts";
import type { LoadableSubject } from "./task.ts";

/** `probes` look on at every sim of the game. */
export async function openInputs(
  { load }: LoadableSubject,
  inputs: ReplayInputs,
  probes: Game["probes"] = [],
): Promise<{ game: Game; inputs: CheckedInputs }> {
  const loaded = await load();
  const game = { ...loaded, probes: [...loaded.probes, ...probes] };
  return { game, inputs: unwrap(checkInputs(game, inputs)) };
}
