/** A save file is a snapshot's JSON, one entity to a line. The same text loads in a browser and headless. */

import type { Game, ReadonlySim, Result, Sim } from "../../core/index.ts";
import { expectGame, restoreSim } from "../../core/internal.ts";
import { attemptAs, refuse } from "../../values/internal.ts";
import { expectKind } from "./expect-kind.ts";
import { parseJson } from "./json-text.ts";
import { layOut } from "./lay-out.ts";
import { checkSnapshotLimits } from "./limits.ts";

/** Throws, and so leaves an earlier save in place, if the state is past a limit that `decodeSave` has. */
export function encodeSave<G extends Game>(sim: ReadonlySim<G>): string {
  const snapshot = sim.snapshot();
  checkSnapshotLimits(snapshot);
  return layOut({ ...snapshot, declared: sim.game.components.map(({ name }) => name) });
}

/** Makes a new sim that carries on from the save, after the game's migrations. Bad text is refused whole. */
export function decodeSave<G extends Game>(game: G, text: string): Result<Sim<G>> {
  expectGame(game);
  if (typeof text !== "string") refuse("the second argument of decodeSave", "the text of the file", text);
  const data = attemptAs("bad-snapshot", () => {
    const parsed = expectKind(parseJson(text), "save");
    checkSnapshotLimits(parsed);
    return parsed;
  });
  return data.ok ? restoreSim(game, data.value) : data;
}
