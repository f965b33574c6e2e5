/** A snapshot in the names and entity numbers of another version, for comparing. It has only what both versions have. */
import type { Field, Game, Json, JsonObject, Snapshot } from "../../core/index.ts";
import type { Stored } from "../../core/internal.ts";
import { cached } from "../../values/internal.ts";
import { levelPath } from "../history/field-history.ts";
import { renumberWorld } from "../history/renumber.ts";
import type { Terms } from "./agree-terms.ts";

type Groups = { readonly [name: string]: JsonObject };

export function translateSnapshot(game: Game, own: Snapshot, { names, entities }: Terms): Snapshot {
  function inField(field: Field | undefined, value: Json, path: string): Json {
    const { shape, walk, kind } = field ?? {};
    const record = value as JsonObject;
    if (shape) {
      const namedFields = shape.namedFields.filter(({ name }) => names.has(`${path}.${name}`));
      return Object.fromEntries(
        namedFields.map(({ name, field }) => [
          lastKeyOf(names.get(`${path}.${name}`) as string),
          inField(field, record[name], `${path}.${name}`),
        ]),
      );
    }
    if (!walk || kind === "grid") return value;
    return walk.mapPlain(value, path, (inner, held) => inField(inner, held as Json, `${path}[]`)) as Json;
  }

  /** A field may have moved to another component or resource. */
  function inGroups(groups: Groups, declared: readonly Stored[] = []): Groups {
    const moved = new Map<string, [string, Json][]>();
    const fieldsOf = (owner: string): [string, Json][] => cached(moved, owner, () => []);
    for (const [owner, values] of Object.entries(groups)) {
      const namedFields = declared.find(({ name }) => name === owner)?.shape.namedFields;
      if (names.has(owner)) fieldsOf(names.get(owner) as string);
      for (const [key, value] of Object.entries(values)) {
        const name = names.get(`${owner}.${key}`);
        if (name === undefined) continue;
        const newKey = name.endsWith(`.${key}`) ? key : lastKeyOf(name);
        const field = namedFields?.find((named) => named.name === key)?.field;
        fieldsOf(name.slice(0, -newKey.length - 1)).push([newKey, inField(field, value, `${owner}.${key}`)]);
      }
    }
    return Object.fromEntries([...moved].map(([owner, fields]) => [owner, Object.fromEntries(fields)]));
  }

  const kept = { ...own, entities: own.entities.filter(({ id }) => entities.has(id)) };
  const snapshot = renumberWorld(game, kept, (entity) => entities.get(entity) ?? 0);
  const level = snapshot.level === null ? undefined : names.get(levelPath(snapshot.level));
  const clocks = Object.entries(snapshot.clocks ?? {}).filter(
    ([name]) => name === "game" || names.get(`time.${name}.scale`) === `time.${name}.scale`,
  );
  return {
    ...snapshot,
    level: level === undefined ? null : JSON.parse(level.slice(level.indexOf('"'))),
    config: inGroups({ config: snapshot.config }).config ?? {},
    clocks: Object.fromEntries(clocks),
    // Draws and held controls show in the fields, if they matter.
    rng: {},
    held: [],
    pending: [],
    nextEntity: 0,
    parts: inGroups(snapshot.parts ?? {}),
    resources: inGroups(snapshot.resources, game.resources),
    entities: snapshot.entities
      .map(({ id, components }) => ({ id, components: inGroups(components, game.components) }))
      .sort((a, b) => a.id - b.id),
  };
}

function lastKeyOf(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1);
}
