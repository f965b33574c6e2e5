/** The inspector's lists of differences, as flat rows of text that can be searched and drawn a window at a time. */
import type { Difference, Entity, Json } from "../../../../src/core/index.ts";
import type { TimedAction } from "../../../../src/replay/index.ts";
import { countedGrid, differenceWords, type Explanation, valueText } from "../../../../src/replay/internal.ts";
import { gridWords, listedOf } from "./grids.ts";
import { type Place, placeWithHistory } from "./places.ts";
import { searchFor } from "./search.ts";
import { number } from "./words.ts";

export type Fold = Entity | string;

export interface Row {
  readonly kind: "heading" | "entity" | "field";
  readonly label: string;
  readonly entity?: Entity;
  readonly before?: string;
  readonly value?: string;
  /** The systems that changed it in this tick. */
  readonly systems?: string;
  readonly isOpen?: boolean;
  /** What a click opens or closes: an entity, or a long collection by its owner and path. */
  readonly fold?: Fold;
  /** What a search by value looks at, and its path if that is not the label. */
  readonly values?: readonly (Json | undefined)[];
  readonly path?: string;
  /** Whose history a click on the value gives. */
  readonly place?: Place;
}

export function matching(rows: readonly Row[], search: string, heading = ""): Row[] {
  const matches = searchFor(search);
  return rows.filter(({ entity, label, path = label, values = [], before = "", value = "", systems = "" }) =>
    matches({ entity, path, values, text: () => `${heading} ${label} ${before} ${value} ${systems}` }),
  );
}

/** A heading over the rows that match, or nothing if none does. */
export function section(label: string, rows: readonly Row[], search: string): Row[] {
  const kept = matching(rows, search, label);
  return kept.length === 0 ? [] : [{ kind: "heading", label, value: number(kept.length) }, ...kept];
}

export function changeRows({ systems, inputs, events }: Explanation, search: string): Row[] {
  const eventRows = events.map(
    ({ type, payload }): Row => ({
      kind: "field",
      label: type,
      value: payload === null ? "" : valueText(payload),
      values: [payload],
    }),
  );
  return [
    ...section("Input", inputs.map(inputRow), search),
    ...section("Events", eventRows, search),
    ...systems.flatMap(({ system, differences }) => section(system, differenceRows(differences), search)),
  ];
}

export function differenceRows(differences: readonly Difference[]): Row[] {
  const { listed, unlisted } = listedOf(differences);
  const rest = unlisted.map(
    ({ entity, path, count }): Row => ({
      kind: "field",
      entity,
      label: path,
      value: `${number(count)} more, in the picture`,
    }),
  );
  return [...rest, ...listed.map(differenceRow)];
}

function valueWords(value: Json | undefined): string {
  const grid = countedGrid(value);
  return grid ? gridWords(grid) : valueText(value);
}

export function differenceRow(difference: Difference): Row {
  const { entity, path, expected, actual } = difference;
  const { subject, expected: before, actual: value } = differenceWords(difference, "viewer", valueWords);
  const place = placeWithHistory(difference);
  return { kind: "field", entity, label: subject || "entity", before, value, path, values: [expected, actual], place };
}

function inputRow(action: TimedAction): Row {
  const { name: path } = action;
  const given = inputValue(action);
  const row = { kind: "field", path, values: [given] } as const;
  if (action.type === "pose") return { ...row, label: `pose ${path}`, value: valueText(given) };
  const label = action.player === 0 ? path : `${path} of player ${action.player}`;
  if (action.type === "pointer") return { ...row, label, value: `${action.x}, ${action.y}` };
  return { ...row, label, value: typeof given === "string" ? given : valueText(given) };
}

function inputValue(action: TimedAction): Json {
  if (action.type === "pose") return action.args;
  if (action.type === "axis") return action.value;
  if (action.type === "pointer") return { x: action.x, y: action.y };
  return action.type === "intent" ? action.payload : action.type;
}
