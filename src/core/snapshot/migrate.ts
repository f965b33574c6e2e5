/** Brings an old snapshot up to the game's version. The caller's data never changes. */
import type { Game } from "../declare/game.ts";
import type { SaveData } from "../declare/migration.ts";
import { isPlainObject, refuse } from "../expect.ts";
import { attempt, fail, messageOf } from "../failure.ts";
import { toPortable } from "../portable.ts";

export function migrate(game: Game, snapshot: Record<string, unknown>, from: number): Record<string, unknown> {
  let current = snapshot;
  for (const [to, migration] of game.migrations) {
    if (to <= from) continue;
    // Each gets its own copy, so that a value which one has put in several places is not changed twice by the next.
    const copy: SaveData = JSON.parse(JSON.stringify(current, spellNumber));
    const result = attempt<unknown>(() => migration(copy));
    const name = `the migration to version ${to}`;
    if (!result.ok) fail("bad-snapshot", `${name} threw: ${messageOf(result.error)}`, { cause: result.error });
    if (!isPlainObject(result.value)) refuse(`what ${name} returns`, "the save that it was given", result.value);
    current = { ...result.value, game: { id: game.id, version: to } };
  }
  return current;
}

/** JSON would lose a -0, a NaN or an infinity that a migration has computed. */
function spellNumber(_key: string, value: unknown): unknown {
  return typeof value === "number" ? toPortable(value) : value;
}
