/** One value of the state, by its path. A collection comes a page at a time, however large it is. */
import type { Field, Json } from "../../../../src/core/index.ts";
import { type Cell, type CollectionKind, cellAtPath, type SimReader } from "../../../../src/core/internal.ts";
import { expectInteger, fail, isPlainObject, toPortable } from "../../../../src/values/internal.ts";
import type { GridPage, RemoteReply, RequestOf } from "./messages.ts";
import { bounded, type Page, pageOf } from "./paging.ts";
import { livingEntity } from "./read.ts";

const DEFAULT_COLUMNS = 32;

type Browse = RequestOf<"browse">;
type Shown = { readonly value: Json } | Page<Json>;

export function browse(sim: SimReader, request: Browse): RemoteReply<typeof request> {
  const { path, entity, rect } = request;
  const { field, cell } = cellAtPath(sim.reader, path, entity === undefined ? undefined : livingEntity(sim, entity));
  if (rect && field.kind !== "grid") fail("bad-call", `rect is for a grid, and ${path} is a field.${field.kind}`);
  if (cell === undefined) fail("bad-value", `there is nothing at ${path} at tick ${sim.tick}`);
  const found = field.walk ? ofCollection(field, field.walk, cell, request) : ofPlain(field.fromCell(cell), request);
  return { tick: sim.tick, kind: field.kind, ...found };
}

function ofCollection(field: Field, walk: NonNullable<Field["walk"]>, node: Cell, request: Browse): Shown {
  const itemAt = (index: number): Json => shown(walk.typeAt(index).fromCell(walk.cellAt(node, index)));
  const indices = (): number[] => Array.from({ length: walk.count(node) }, (_, index) => index);
  switch (field.kind as CollectionKind) {
    case "list":
      return pageOf(indices(), request, itemAt);
    case "map":
      return pageOf(indices(), request, (index) => [...walk.addressOf(node, index), itemAt(index)]);
    case "record":
      return { value: shown(field.fromCell(node)) };
    case "grid":
      return gridPage(node as Size, itemAt, request);
  }
}

/** In a `json` value, an array comes as a list does, and an object as a map. */
function ofPlain(value: unknown, request: Browse): Shown {
  if (Array.isArray(value)) return pageOf(value, request, shown);
  if (!isPlainObject(value)) return { value: shown(value) };
  return pageOf(Object.entries(value), request, (entry) => entry.map(shown));
}

type Size = Pick<GridPage, "width" | "height">;

/** The page's items are the rectangle's rows. */
function gridPage({ width, height }: Size, itemAt: (index: number) => Json, request: Browse): GridPage {
  const x = expectInteger(request.rect?.x ?? 0, "rect.x", 0, Math.max(width - 1, 0));
  const y = expectInteger(request.rect?.y ?? 0, "rect.y", 0, Math.max(height - 1, 0));
  const across = Math.min(request.rect?.width ?? DEFAULT_COLUMNS, width - x);
  const down = Math.min(request.rect?.height ?? height, height - y);
  const rowAt = (row: number): Json =>
    bounded(Array.from({ length: across }, (_, column) => itemAt(row * width + x + column)));
  const rows = Array.from({ length: down }, (_, row) => y + row);
  return { width, height, rect: { x, y, width: across, height: down }, ...pageOf(rows, request, rowAt) };
}

function shown(value: unknown): Json {
  return bounded(toPortable(value as Json));
}
