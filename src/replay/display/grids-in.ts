/** Finds the grids in a snapshot and counts their cells, for tools that show them. It needs no game. */
import type { Entity, Json, Snapshot } from "../../core/index.ts";
import { asGrid, type FieldHolder, holdersOf } from "../../core/internal.ts";
import { cached, pathTo } from "../../values/internal.ts";

export interface CountedGrid {
  readonly width: number;
  readonly height: number;
  /** Row by row. They are unpacked when first asked for. */
  readonly cells: readonly Json[];
  /** Each value and how many cells hold it, the commonest first. Equal cells are the same object. */
  readonly counts: readonly (readonly [value: Json, count: number])[];
}

export interface FoundGrid {
  readonly kind: FieldHolder["kind"];
  readonly entity?: Entity;
  /** As a difference has it. */
  readonly path: string;
  readonly grid: CountedGrid;
}

// ticktape-allow module-state: a cache of a pure function of the value, which no sim reads
const COUNTED = new WeakMap<object, CountedGrid | undefined>();

/** As `asGrid`, with counts. It reads each value once, however often it is asked. */
export function countedGrid(value: Json | undefined): CountedGrid | undefined {
  if (typeof value !== "object" || value === null || !("rows" in value)) return undefined;
  return cached(COUNTED, value, () => {
    const grid = asGrid(value);
    return grid && withCounts(grid);
  });
}

function withCounts({ width, height, values, ends }: NonNullable<ReturnType<typeof asGrid>>): CountedGrid {
  const counts = new Map<string, [value: Json, count: number]>();
  const seen = new Map<Json, [value: Json, count: number]>();
  for (let run = 0; run < values.length; run++) {
    const cell = values[run];
    const entry = cached(seen, cell, () => cached(counts, JSON.stringify(cell), () => [cell, 0]));
    values[run] = entry[0];
    entry[1] += ends[run] - (ends[run - 1] ?? 0);
  }
  let cells: Json[] | undefined;
  return {
    width,
    height,
    counts: [...counts.values()].sort((a, b) => b[1] - a[1]),
    get cells() {
      if (cells) return cells;
      cells = new Array<Json>(width * height);
      for (const [run, cell] of values.entries()) cells.fill(cell, ends[run - 1] ?? 0, ends[run]);
      return cells;
    },
  };
}

/** At any depth, but for those in the cells of another. */
export function gridsIn(snapshot: Snapshot): FoundGrid[] {
  const found: FoundGrid[] = [];
  for (const { kind, entity, fields } of holdersOf(snapshot)) {
    function look(value: object, path: string): void {
      for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        if (typeof part !== "object" || part === null) continue;
        const grid = countedGrid(part);
        if (grid) found.push({ kind, entity, path: pathTo(path, key), grid });
        else look(part, pathTo(path, key));
      }
    }
    if (kind === "entity" || kind === "resource" || kind === "part") look(fields, "");
  }
  return found;
}
