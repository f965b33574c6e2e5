/** Keeps one large collection from crowding everything else out of a list of differences. */
import type { Difference } from "../../../src/core/index.ts";

const JSON_PER_FIELD = 100;

/** How many of a field's differences were left out. */
export interface Omitted extends Pick<Difference, "kind" | "entity" | "path"> {
  count: number;
}

/** The first `perField` differences within each field, such as `Terrain.tiles`. */
export function abridge(
  all: readonly Difference[],
  perField: number,
): { differences: Difference[]; omitted: Omitted[] } {
  const fields = new Map<string, Omitted>();
  const differences = all.filter((difference) => {
    const key = fieldKeyOf(difference);
    const { kind, entity, path } = difference;
    const field = fields.get(key) ?? { kind, entity, path: fieldOf(path), count: -perField };
    fields.set(key, field);
    return ++field.count <= 0;
  });
  return { differences, omitted: [...fields.values()].filter(({ count }) => count > 0) };
}

/** The same for two differences if they are within one field. */
export function fieldKeyOf({ kind, entity, path }: Pick<Difference, "kind" | "entity" | "path">): string {
  return `${entity ?? kind} ${kind === "rng" || kind === "input" ? path : fieldOf(path)}`;
}

function fieldOf(path: string): string {
  return /^[^.[]+\.[^.[]+/.exec(path)?.[0] ?? path;
}

/** A report's data, with every list of `differences` abridged, and `omitted` beside each that lost some. */
export function abridgedReport<T>(data: T, perField = JSON_PER_FIELD): T {
  if (Array.isArray(data)) return data.map((item) => abridgedReport(item, perField)) as T;
  if (!isRecord(data)) return data;
  const entries = Object.entries(data).flatMap(([key, value]): [string, unknown][] => {
    if (key !== "differences" || !Array.isArray(value) || !value.every(isDifference))
      return [[key, abridgedReport(value, perField)]];
    const { differences, omitted } = abridge(value, perField);
    return Object.entries({ differences, ...(omitted.length > 0 && { omitted }) });
  });
  return Object.fromEntries(entries) as T;
}

/** Not the engine's `isPlainObject`: every command imports this file, and some start their processes before the engine loads. */
function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function isDifference(value: unknown): value is Difference {
  return isRecord(value) && typeof value.path === "string" && "kind" in value;
}
