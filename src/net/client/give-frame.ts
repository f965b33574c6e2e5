/** Turns a frame into a sim's input. It depends on the frame and the state alone, so every client does it alike. */
import type { Game } from "../../core/index.ts";
import { type CheckedAction, checkGridTotals, readAction, type Simulation } from "../../core/internal.ts";
import { expectFinite, releasesOf } from "../../replay/internal.ts";
import { attempt, expectObject, MAX_GRID_CELLS } from "../../values/internal.ts";
import type { Entry } from "../protocol/messages.ts";

export function giveFrame(sim: Simulation, entries: readonly Entry[]): void {
  const { game, controls } = sim;
  for (const entry of entries) {
    const { player } = entry;
    if ("isAway" in entry) {
      // A player who joins has no control held down, even if a save says otherwise.
      releaseControls(sim, player);
      for (const { name } of game.actions)
        if (meansAway(game, name)) controls.give({ type: entry.isAway ? "press" : "release", name, player });
      continue;
    }
    // A player may send hundreds of these in a second, so each has less to spend than a file.
    if (!attempt(() => checkGridTotals(entry.actions, "the actions", MAX_GRID_CELLS)).ok) continue;
    for (const given of entry.actions) {
      const action = attempt(() => readPlayersAction(game, given, player));
      if (action.ok && !meansAway(game, action.value.name)) controls.give(action.value);
    }
  }
}

function readPlayersAction(game: Game, given: unknown, player: number): CheckedAction {
  const place = "an action";
  return expectFinite(readAction(game, { ...expectObject(given, place), player }, place), place);
}

export function meansAway(game: Game, name: string): boolean {
  return game.actions.some((declared) => declared.name === name && declared.kind === "button" && declared.meansAway);
}

function releaseControls({ game, controls }: Simulation, player: number): void {
  const own = (action: CheckedAction): boolean => action.player === player && !meansAway(game, action.name);
  for (const action of releasesOf([...controls.held(), ...controls.pending].filter(own))) controls.give(action);
}
