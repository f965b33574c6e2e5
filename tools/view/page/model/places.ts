/** The values of the inspector that have a history. */
import type { Write } from "../../../../src/core/internal.ts";
import { differenceWords, type HistoryRequest } from "../../../../src/replay/internal.ts";
import { pathTo } from "../../../../src/values/internal.ts";

export type Place = Pick<Write, "kind" | "entity" | "path">;

/** Nothing for what game code cannot write: input, the seed, the config and the next entity's number. */
export function placeWithHistory({ kind, entity, path }: Place): Place | undefined {
  if (kind === "input" || (kind === "sim" && !/^(level|outcome|clocks)\b/.test(path))) return undefined;
  // `Deck.cards[].id` is the order of a list, which is written with the list.
  return { kind, entity, path: path.replace(/\[\]\.\w+$/, "") };
}

export function subjectOf({ kind, entity, path }: Place): HistoryRequest["subjects"][number] {
  return kind === "rng" ? { path: pathTo("rng", path) } : { entity, path: path || undefined };
}

export function placeWords(place: Place): string {
  const { subject } = differenceWords(place, "viewer");
  return place.entity === undefined ? subject : `#${place.entity} ${subject}`.trimEnd();
}
