/** A whole state as rows, each with what it was before this tick and which systems changed it. */
import type { Difference, Entity, Json, JsonObject } from "../../../../src/core/index.ts";
import { type FieldHolder, holdersOf, type Moves } from "../../../../src/core/internal.ts";
import { countedGrid, type Explanation, valueText } from "../../../../src/replay/internal.ts";
import { pathTo } from "../../../../src/values/internal.ts";
import { cellStepsIn, cellsNamedIn, gridWords, listedOf } from "./grids.ts";
import { type Place, placeWithHistory } from "./places.ts";
import { type Fold, matching, type Row, section } from "./rows.ts";
import { searchFor } from "./search.ts";
import { number, partsOf } from "./words.ts";

/** Up to this many entities start out open. */
const FEW = 8;

/** A collection with more items than this starts out closed. */
const FEW_ITEMS = 12;

const HEADINGS = { resource: "Resources", part: "Other state", rng: "RNG draws", input: "Held input", sim: "Sim" };

type Components = { readonly [name: string]: JsonObject };

type Changes = Map<string, { readonly before?: Json; readonly systems: Set<string> }>;

/** `toggled` holds the entities and collections that the user has opened or closed. */
export function stateRows(explanation: Explanation, search: string, toggled: ReadonlySet<Fold>): Row[] {
  const holders = holdersOf(explanation.snapshot);
  const changes = changesOf(explanation, cellStepsIn(search));
  function field(owner: Entity | Difference["kind"], path: string, value: Json, label = path): Row {
    const change = changes.get(`${owner} ${path}`);
    const before = change && valueText(change.before);
    const systems = change && [...change.systems].join(", ");
    return {
      kind: "field",
      label,
      value: valueText(value),
      values: [value],
      before,
      systems,
      place: placeOf(owner, path),
    };
  }
  function systemsWithin(owner: Entity | Difference["kind"], path: string): string {
    const isWithin = (difference: Difference): boolean =>
      (difference.entity ?? difference.kind) === owner &&
      difference.path.startsWith(path) &&
      /^($|[.[])/.test(difference.path.slice(path.length));
    return explanation.systems
      .flatMap(({ system, differences }) => (differences.some(isWithin) ? system : []))
      .join(", ");
  }
  /** By the same paths as a diff. A search opens a long collection at the items that match, and a grid at the cells that it names. */
  function fields(owner: Entity | Difference["kind"], value: Json, path = "", depth = 0): Row[] {
    const whole = (words: string): Row => ({
      kind: "field",
      label: path,
      value: words,
      values: [value],
      systems: systemsWithin(owner, path),
      place: placeOf(owner, path),
    });
    const grid = countedGrid(value);
    if (grid) {
      const cells = cellsNamedIn(search, grid).flatMap(([step, cell]) => fields(owner, cell, path + step, depth + 1));
      return [whole(gridWords(grid)), ...cells];
    }
    const parts = partsOf(value);
    if (parts.length === 0 && path !== "") return [field(owner, path, value)];
    const inner = (): Row[] => parts.flatMap(([key, part]) => fields(owner, part, pathTo(path, key), depth + 1));
    // The first two levels are the components or resources, and their fields.
    if (depth < 2 || parts.length <= FEW_ITEMS) return inner();
    const fold = `${owner} ${path}`;
    const words = search.replace(/(^|\s)#\d+(?=\s|$)/g, "").trim();
    const found = words ? matching(inner(), words) : [];
    const isOpen = found.length > 0 !== toggled.has(fold);
    const size = `${number(parts.length)} ${Array.isArray(value) ? "items" : "entries"}`;
    const head = { ...whole(size), fold, isOpen };
    return isOpen ? [head, ...(found.length > 0 ? found : inner())] : [head];
  }
  const systemsOf = (id: Entity): string => [...(changes.get(`${id}`)?.systems ?? [])].join(", ");

  const matches = searchFor(search);
  // Making every entity's rows is dear, so only a search for a path within a field does.
  const isDeep = /\[|\.\S*\./.test(search);
  function entityText(id: Entity, components: Components): string {
    const paths = isDeep ? fields(id, components).map(({ label }) => label) : [];
    return [textOf(components), systemsOf(id), ...paths].join(" ");
  }
  function entitySection(heading: string, all: readonly FieldHolder[]): Row[] {
    const found = all
      .map(({ entity, fields }) => ({ id: entity as Entity, components: fields as Components }))
      .filter(({ id, components }) =>
        matches({ entity: id, path: "", values: [components], text: () => entityText(id, components) }),
      );
    const rows = found.flatMap(({ id, components }): Row[] => {
      const isOpen = found.length <= FEW !== toggled.has(id);
      const { $name, ...others } = components;
      const label = [...($name ? [valueText($name.value)] : []), ...Object.keys(others)].join(" ");
      const head: Row = {
        kind: "entity",
        entity: id,
        fold: id,
        label,
        systems: systemsOf(id),
        isOpen,
        place: placeOf(id, ""),
      };
      return isOpen ? [head, ...fields(id, others)] : [head];
    });
    return found.length > 0 ? [{ kind: "heading", label: heading, value: number(found.length) }, ...rows] : [];
  }
  function holderSection({ kind, fields: values }: FieldHolder): Row[] {
    if (kind === "entity") return [];
    const rows = Object.entries(values).flatMap(([name, value = {}]) => {
      if (kind === "sim" && name === "tick") return [];
      if (kind === "rng" || kind === "input") return field(kind, name, value, name || "(root)");
      return fields(kind, value, pathTo("", name), 1);
    });
    return section(HEADINGS[kind], rows, search);
  }
  return [
    ...holders.flatMap(holderSection),
    ...entitySection("Despawned in this tick", despawnedIn(explanation)),
    ...entitySection(
      "Entities",
      holders.filter(({ kind }) => kind === "entity"),
    ),
  ];
}

function placeOf(owner: Entity | Difference["kind"], path: string): Place | undefined {
  return placeWithHistory(typeof owner === "string" ? { kind: owner, path } : { kind: "entity", entity: owner, path });
}

/** Each as it was before the system that despawned it. */
function despawnedIn({ systems }: Explanation): FieldHolder[] {
  return systems
    .flatMap(({ differences }) => differences)
    .filter(({ kind, path, actual }) => kind === "entity" && path === "" && actual === undefined)
    .map(({ entity, expected }) => ({ kind: "entity", entity, fields: expected as Components }));
}

/** By the paths that the values have at the end of the tick. `cells` count even where a grid has too many changes to list. */
function changesOf({ systems }: Explanation, cells: readonly string[]): Changes {
  let changes: Changes = new Map();
  function note(key: string, system: string, before: Json | undefined): void {
    changes.set(key, changes.get(key) ?? { before, systems: new Set() });
    changes.get(key)?.systems.add(system);
  }
  for (const { system, differences, moves } of systems) {
    if (moves.size > 0) changes = afterMoves(changes, moves);
    const sought = differences.filter(({ path }) => cells.some((step) => path.includes(step)));
    for (const { kind, entity, path, expected, actual } of [...listedOf(differences).listed, ...sought]) {
      if (entity !== undefined) note(`${entity}`, system, undefined);
      // What is new, such as a spawned entity, is one difference and many fields.
      for (const [leaf] of leavesOf(actual ?? null, path)) {
        note(`${entity ?? kind} ${leaf}`, system, leaf === path ? expected : undefined);
      }
    }
  }
  return changes;
}

/** An item takes its changes with it to its new index. That of an item that is gone becomes -1, which no row has. */
function afterMoves(changes: Changes, moves: Moves): Changes {
  function moved(key: string): string {
    let path = "";
    for (const step of key.split(/(\[\d+\])/)) {
      const place = /^\[\d+\]$/.test(step) ? moves.get(path)?.[Number(step.slice(1, -1))] : undefined;
      path += place === undefined ? step : `[${place}]`;
    }
    return path;
  }
  return new Map([...changes].map(([key, change]) => [moved(key), change]));
}

/** By the same paths as a diff. */
function leavesOf(value: Json, path: string): [string, Json][] {
  const entries = partsOf(value);
  if (entries.length === 0 && path !== "") return [[path, value]];
  return entries.flatMap(([key, inner]) => leavesOf(inner, pathTo(path, key)));
}

function textOf(components: Components): string {
  let text = "";
  for (const name in components) {
    text += ` ${name}`;
    for (const key in components[name]) text += ` ${name}.${key}=${JSON.stringify(components[name][key])}`;
  }
  return text;
}
