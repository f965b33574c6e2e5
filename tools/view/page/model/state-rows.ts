/** A whole state as rows, each with what it was before this tick and which systems changed it. */
import type { Difference, Entity, Json, JsonObject } from "../../../../src/core/index.ts";
import { type FieldHolder, holdersOf, pathTo } from "../../../../src/core/internal.ts";
import type { Explanation } from "../../../../src/replay/internal.ts";
import { type Row, section } from "./rows.ts";
import { searchFor } from "./search.ts";
import { number, partsOf, spell } from "./words.ts";

/** Up to this many entities start out open. */
const FEW = 8;

const HEADINGS = { resource: "Resources", part: "Other state", rng: "RNG draws", input: "Held input", sim: "Sim" };

type Components = { readonly [name: string]: JsonObject };

type Changes = Map<string, { readonly before?: Json; readonly systems: Set<string> }>;

/** `toggled` holds the entities that the user has opened or closed. */
export function stateRows(explanation: Explanation, search: string, toggled: ReadonlySet<Entity>): Row[] {
  const holders = holdersOf(explanation.snapshot);
  const changes = changesOf(explanation);
  function field(owner: Entity | Difference["kind"], path: string, value: Json, label = path): Row {
    const change = changes.get(`${owner} ${path}`);
    const before = change && spell(change.before);
    const systems = change && [...change.systems].join(", ");
    return { kind: "field", label, value: spell(value), values: [value], before, systems };
  }
  const fields = (owner: Entity | Difference["kind"], values: Json): Row[] =>
    leavesOf(values, "").map(([path, value]) => field(owner, path, value));
  const systemsOf = (id: Entity): string => [...(changes.get(`${id}`)?.systems ?? [])].join(", ");

  const matches = searchFor(search);
  function entitySection(heading: string, all: readonly FieldHolder[]): Row[] {
    const found = all
      .map(({ entity, fields }) => ({ id: entity as Entity, components: fields as Components }))
      .filter(({ id, components }) =>
        matches({ entity: id, path: "", values: [components], text: () => `${textOf(components)} ${systemsOf(id)}` }),
      );
    const rows = found.flatMap(({ id, components }): Row[] => {
      const isOpen = found.length <= FEW !== toggled.has(id);
      const { $name, ...others } = components;
      const label = [...($name ? [spell($name.value)] : []), ...Object.keys(others)].join(" ");
      const head: Row = { kind: "entity", entity: id, label, systems: systemsOf(id), isOpen };
      return isOpen ? [head, ...fields(id, others)] : [head];
    });
    return found.length > 0 ? [{ kind: "heading", label: heading, value: number(found.length) }, ...rows] : [];
  }
  function holderSection({ kind, fields: values }: FieldHolder): Row[] {
    if (kind === "entity") return [];
    const rows = Object.entries(values).flatMap(([name, value = {}]) => {
      if (kind === "sim" && name === "tick") return [];
      if (kind === "rng" || kind === "input") return field(kind, name, value, name || "(root)");
      return leavesOf(value, pathTo("", name)).map(([path, leaf]) => field(kind, path, leaf));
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

/** Each as it was before the system that despawned it. */
function despawnedIn({ systems }: Explanation): FieldHolder[] {
  return systems
    .flatMap(({ differences }) => differences)
    .filter(({ kind, path, actual }) => kind === "entity" && path === "" && actual === undefined)
    .map(({ entity, expected }) => ({ kind: "entity", entity, fields: expected as Components }));
}

function changesOf({ systems }: Explanation): Changes {
  const changes: Changes = new Map();
  function note(key: string, system: string, before: Json | undefined): void {
    changes.set(key, changes.get(key) ?? { before, systems: new Set() });
    changes.get(key)?.systems.add(system);
  }
  for (const { system, differences } of systems) {
    for (const { kind, entity, path, expected, actual } of differences) {
      if (entity !== undefined) note(`${entity}`, system, undefined);
      // What is new, such as a spawned entity, is one difference and many fields.
      for (const [leaf] of leavesOf(actual ?? null, path)) {
        note(`${entity ?? kind} ${leaf}`, system, leaf === path ? expected : undefined);
      }
    }
  }
  return changes;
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
