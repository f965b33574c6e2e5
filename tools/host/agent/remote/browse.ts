/** One value of the state, by its path. A collection comes a page at a time, however large it is. */
import type { Json } from "../../../../src/core/index.ts";
import type { CollectionKind, Simulation } from "../../../../src/core/internal.ts";
import { expectInteger, fail, isPlainObject, plainOf, toPortable } from "../../../../src/values/internal.ts";
import { fieldPathOf, type GridReader } from "./field-path.ts";
import type { Browse, GridPage, Page, RemoteReply, RequestOf } from "./messages.ts";
import { bounded, pageOf } from "./paging.ts";
import { livingEntity } from "./read.ts";

const DEFAULT_COLUMNS = 32;

export function browse(sim: Simulation, request: RequestOf<"browse">): RemoteReply<typeof request> {
  const { path, entity, rect } = request;
  const { field, read } = fieldPathOf(sim.game, path, entity === undefined ? undefined : livingEntity(sim, entity));
  const head = { tick: sim.tick, kind: field.kind };
  if (rect && field.kind !== "grid") fail("bad-call", `rect is for a grid, and ${path} is a field.${field.kind}`);
  const value = read(sim);
  if (value === undefined) fail("bad-value", `there is nothing at ${path} at tick ${sim.tick}`);
  return {
    ...head,
    ...(field.walk ? ofCollection(field.kind as CollectionKind, value, request) : ofPlain(value, request)),
  };
}

type Shown = { readonly value: Json } | Page<Json>;

function ofCollection(kind: CollectionKind, view: unknown, request: Browse): Shown {
  switch (kind) {
    case "list":
      return pageOf([...(view as Iterable<unknown>)], request, shown);
    case "map":
      return pageOf([...(view as Iterable<unknown[]>)], request, (entry) => entry.map(shown));
    case "record":
      return { value: shown(view) };
    case "grid":
      return gridPage(view as GridReader, request);
  }
}

/** In a `json` value, an array comes as a list does, and an object as a map. */
function ofPlain(value: unknown, request: Browse): Shown {
  if (Array.isArray(value)) return ofCollection("list", value, request);
  return isPlainObject(value) ? ofCollection("map", Object.entries(value), request) : { value: shown(value) };
}

/** The page's items are the rectangle's rows. */
function gridPage(grid: GridReader, request: Browse): GridPage {
  const { width, height } = grid;
  const x = expectInteger(request.rect?.x ?? 0, "rect.x", 0, Math.max(width - 1, 0));
  const y = expectInteger(request.rect?.y ?? 0, "rect.y", 0, Math.max(height - 1, 0));
  const across = Math.min(request.rect?.width ?? DEFAULT_COLUMNS, width - x);
  const down = Math.min(request.rect?.height ?? height, height - y);
  const rowAt = (row: number): Json =>
    bounded(Array.from({ length: across }, (_, column) => shown(grid.get(x + column, row))));
  const rows = Array.from({ length: down }, (_, row) => y + row);
  return { width, height, rect: { x, y, width: across, height: down }, ...pageOf(rows, request, rowAt) };
}

function shown(value: unknown): Json {
  return bounded(toPortable(plainOf(value) as Json));
}
