/** Plainer forms of an action, plainest first. None leads back to an earlier one, so simplifying ends. */
import type { Field, Game, Intent, Json, JsonObject } from "../../core/index.ts";
import { type CollectionKind, type Shape, writeGrid } from "../../core/internal.ts";
import type { TimedAction } from "../../replay/index.ts";
import { countedGrid } from "../../replay/internal.ts";
import { named } from "../../values/internal.ts";

/** A larger grid is cropped, or changed a value at a time, and not yet cell by cell. */
const MAX_SINGLE_CELLS = 256;

/** Some may not fit their field. The search passes over those. */
export function simplerThan(game: Game, action: TimedAction): TimedAction[] {
  if (action.type === "pose") return simplerItems(action.args, simplerValues).map((args) => ({ ...action, args }));
  const simpler: TimedAction[] = action.player > 0 ? [{ ...action, player: 0 }] : [];
  switch (action.type) {
    case "axis": {
      const values = Math.abs(action.value) < 1 && action.value !== 0 ? [Math.sign(action.value)] : [];
      return [...simpler, ...values.map((value) => ({ ...action, value }))];
    }
    case "pointer":
      return [
        ...simpler,
        ...simplerNumbers(action.x).map((x) => ({ ...action, x })),
        ...simplerNumbers(action.y).map((y) => ({ ...action, y })),
      ];
    case "intent":
      return [
        ...simpler,
        ...simplerRecords(shapeOf(game, action.name), action.payload).map((payload) => ({ ...action, payload })),
      ];
    default:
      return simpler;
  }
}

/** As it would be had one entity fewer been spawned. The same object if it names none. */
export function withEarlierEntities(game: Game, action: TimedAction): TimedAction {
  if (action.type !== "intent") return action;
  const earlier = (entity: unknown): number => Math.max((entity as number) - 1, 1);
  const payload = shapeOf(game, action.name).withEntities(action.payload, action.name, earlier) as JsonObject;
  return JSON.stringify(payload) === JSON.stringify(action.payload) ? action : { ...action, payload };
}

function shapeOf(game: Game, intent: string): Shape {
  return (named(game.actions, "action", intent) as Intent).shape;
}

function simplerRecords({ namedFields }: Shape, record: JsonObject): JsonObject[] {
  return namedFields.flatMap(({ name, field }) =>
    simplerFor(field, record[name]).map((value) => ({ ...record, [name]: value })),
  );
}

function simplerFor({ kind, options, shape, item, key, walk }: Field, value: Json | undefined): Json[] {
  if (options) return options.slice(0, 1).filter((first) => first !== value);
  if (value === undefined) return [];
  if (!walk) return simplerValues(value);
  switch (kind as CollectionKind) {
    case "record":
      return simplerRecords(shape as Shape, value as JsonObject);
    case "list":
      return [...shorter(value as Json[]), ...simplerItems(value as Json[], (held) => simplerFor(item as Field, held))];
    case "map":
      return simplerMaps(key as Field, item as Field, value as JsonObject);
    case "grid":
      return simplerGrids(item as Field, value);
  }
}

function simplerMaps(key: Field, item: Field, map: JsonObject): Json[] {
  const entries = Object.entries(map);
  const simplerEntries = ([name, held]: [string, Json]): [string, Json][] => [
    ...simplerFor(key, key.keyFrom(name)).map((plainer): [string, Json] => [String(plainer), held]),
    ...simplerFor(item, held).map((plainer): [string, Json] => [name, plainer]),
  ];
  return [...shorter(entries), ...simplerItems(entries, simplerEntries)].map((kept) => Object.fromEntries(kept));
}

/** With no items, with either half, and with each left out. */
function shorter<T>(items: readonly T[]): T[][] {
  const half = items.length >> 1;
  const parts = half > 1 ? [[], items.slice(0, half), items.slice(half)] : [];
  return [...parts, ...items.map((_, index) => items.toSpliced(index, 1))];
}

function simplerGrids(item: Field, value: Json): Json[] {
  const grid = countedGrid(value);
  if (!grid) return [];
  const { width, height, cells, counts } = grid;
  const written = (cellOf: (index: number) => Json, across = width, down = height): Json =>
    writeGrid({ width: across, height: down }, cellOf, cellOf) as Json;
  const cropped = (x: number, y: number, across: number, down: number): Json =>
    written((index) => cells[(y + Math.floor(index / across)) * width + x + (index % across)], across, down);
  const narrower = simplerNumbers(width).flatMap((kept) => [0, width - kept].map((x) => cropped(x, 0, kept, height)));
  const lower = simplerNumbers(height).flatMap((kept) => [0, height - kept].map((y) => cropped(0, y, width, kept)));
  const everywhere = counts.flatMap(([held]) =>
    simplerFor(item, held).map((plainer) => written((index) => (cells[index] === held ? plainer : cells[index]))),
  );
  const singly = cells.length > MAX_SINGLE_CELLS ? [] : simplerItems(cells, (held) => simplerFor(item, held));
  return [...narrower, ...lower, ...everywhere, ...singly.map((changed) => written((index) => changed[index]))];
}

function simplerValues(value: Json | undefined): Json[] {
  if (typeof value === "number") return simplerNumbers(value);
  if (typeof value === "string") return value === "" ? [] : [""];
  if (typeof value !== "object" || value === null) return value ? [false] : [];
  if (Array.isArray(value)) return [...shorter(value), ...simplerItems(value, simplerValues)];
  return Object.entries(value).flatMap(([key, item]) =>
    simplerValues(item).map((simpler) => ({ ...(value as JsonObject), [key]: simpler })),
  );
}

function simplerItems<T>(items: readonly T[], simplerOf: (item: T) => T[]): T[][] {
  return items.flatMap((item, index) => simplerOf(item).map((simpler) => items.with(index, simpler)));
}

/** Whole numbers from 0 toward the value, halving the distance each time, as a binary search would try them. */
function simplerNumbers(value: number): number[] {
  const whole = Math.trunc(value) + 0;
  const numbers = new Set([0, Math.sign(whole)]);
  for (let step = whole; step !== 0; step = Math.trunc(step / 2)) numbers.add(whole - step);
  return [...numbers.add(whole)].filter((number) => number !== value);
}
