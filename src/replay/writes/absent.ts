/** The refusal of a path that the game's declarations allow and its run never has: a stream, a key, an entity. */
import type { Json, JsonObject, Snapshot } from "../../core/index.ts";
import { asGrid, holdersOf, type WriteWatch } from "../../core/internal.ts";
import { pathTo, refuseWithNearest } from "../../values/internal.ts";

export type Subject = ConstructorParameters<typeof WriteWatch>[1][number];

/** Of a large state, only this many paths are compared. */
const MAX_PATHS = 20_000;

export function refuseAbsent({ path, entity }: Subject, ticks: { from: number; to: number }, last: Snapshot): never {
  const known: string[] = [];
  function add(prefix: string, here: string, value: Json | undefined): void {
    if (known.length >= MAX_PATHS) return;
    const grid = asGrid(value as Json);
    if (here) known.push(prefix + here + (grid ? `[${grid.width - 1},${grid.height - 1}]` : ""));
    if (grid || typeof value !== "object" || value === null || "$" in value) return;
    for (const [key, item] of Object.entries(value))
      add(prefix, pathTo(here, Array.isArray(value) ? Number(key) : key), item);
  }
  for (const holder of holdersOf(last)) {
    const { $name, ...fields } = holder.fields as Record<string, JsonObject>;
    if (entity === undefined) add("", holder.kind === "rng" ? "rng" : "", holder.kind === "input" ? null : fields);
    else if (holder.entity !== undefined) {
      const who = `entity ${(typeof entity === "string" && $name?.value) || holder.entity}`;
      if (path === undefined) known.push(who);
      else add(`${who} `, "", fields);
    }
  }
  const wanted = [entity === undefined ? "" : `entity ${entity}`, path ?? ""].join(" ").trim();
  return refuseWithNearest(`there is no ${wanted} at any tick from ${ticks.from} to ${ticks.to}`, wanted, known);
}
