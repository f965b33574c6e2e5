/** The inspector's lists of differences, as flat rows of text that can be searched and drawn a window at a time. */
import type { Entity } from "../../core/declare/field.ts";
import { isPlainObject } from "../../core/expect.ts";
import type { Json } from "../../core/json-value.ts";
import type { Difference } from "../../core/snapshot/diff.ts";
import type { TimedAction } from "../../replay/replay.ts";
import type { Explanation } from "../../replay/timeline/explain.ts";
import { number, spell } from "./words.ts";

export interface Row {
  readonly kind: "heading" | "entity" | "field";
  readonly label: string;
  readonly entity?: Entity;
  readonly before?: string;
  readonly value?: string;
  /** The systems that changed it in this tick. */
  readonly systems?: string;
  readonly isOpen?: boolean;
}

/** Every word must occur. `#17` is that entity and no other. */
export function searchFor(search: string): (entity: Entity | undefined, text: () => string) => boolean {
  const words = fold(search).split(/\s+/).filter(Boolean);
  const ids = words.filter((word) => /^#\d+$/.test(word));
  const rest = words.filter((word) => !ids.includes(word));
  return (entity, text) => {
    if (ids.length > 0 && !ids.includes(`#${entity}`)) return false;
    const lower = rest.length > 0 ? fold(text()) : "";
    return rest.every((word) => lower.includes(word));
  };
}

/** Case and quotes do not count, so `kind=boss` finds `kind="boss"`. */
function fold(text: string): string {
  return text.toLowerCase().replaceAll('"', "");
}

export function matching(rows: readonly Row[], search: string, heading = ""): Row[] {
  const matches = searchFor(search);
  return rows.filter(({ entity, label, before = "", value = "", systems = "" }) =>
    matches(entity, () => `${heading} ${label} ${before} ${value} ${systems}`),
  );
}

/** A heading over the rows that match, or nothing if none does. */
export function section(label: string, rows: readonly Row[], search: string): Row[] {
  const kept = matching(rows, search, label);
  return kept.length === 0 ? [] : [{ kind: "heading", label, value: number(kept.length) }, ...kept];
}

export function changeRows({ systems, inputs, events }: Explanation, search: string): Row[] {
  const eventRows = events.map(
    ({ type, payload }): Row => ({ kind: "field", label: type, value: payload === null ? "" : spell(payload) }),
  );
  return [
    ...section("Input", inputs.map(inputRow), search),
    ...section("Events", eventRows, search),
    ...systems.flatMap(({ system, differences }) => section(system, differences.map(differenceRow), search)),
  ];
}

export function differenceRow({ kind, entity, path, expected, actual }: Difference): Row {
  const isWhole = kind === "entity" && path === "";
  const side = (value: Json | undefined): string =>
    isWhole && isPlainObject(value) ? Object.keys(value).join(" ") || "no components" : spell(value);
  const label = kind === "rng" ? `rng ${path || "(root)"}` : kind === "input" ? `input ${path}` : path || "entity";
  return { kind: "field", entity, label, before: side(expected), value: side(actual) };
}

function inputRow(action: TimedAction): Row {
  if (action.type === "pose") return { kind: "field", label: `pose ${action.name}`, value: spell(action.args) };
  const label = action.player === 0 ? action.name : `${action.name} of player ${action.player}`;
  return { kind: "field", label, value: inputValue(action) };
}

function inputValue(action: TimedAction): string {
  if (action.type === "axis") return spell(action.value);
  if (action.type === "pointer") return `${action.x}, ${action.y}`;
  return action.type === "intent" ? spell(action.payload) : action.type;
}
