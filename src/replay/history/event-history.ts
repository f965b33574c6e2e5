/** The history of each type of event: a sum over its ticks and payloads, in which the order within a tick does not count. */

import type { GameEvent, Json } from "../../core/index.ts";
import { cached, mapValues, pathTo } from "../../values/internal.ts";
import { MARKS } from "../file/replay.ts";
import { add, marksText, mix, type Print, sum, ValuePrints } from "./print.ts";

interface EventRecord {
  count: number;
  /** At each mark. */
  readonly prints: Print[];
}

export class EventHistory {
  readonly #markTicks: readonly number[];
  readonly #values = new ValuePrints();
  /** The prints hold only what came between their mark and the one before. */
  readonly #byType = new Map<string, EventRecord>();
  #mark = 0;

  constructor(markTicks: readonly number[]) {
    this.#markTicks = markTicks;
  }

  /** Events must come in the order of their ticks. */
  note({ tick, type, payload }: GameEvent): void {
    while (tick > this.#markTicks[this.#mark]) this.#mark++;
    const record = cached(this.#byType, type, () => ({ count: 0, prints: new Array<Print>(MARKS).fill(0) }));
    record.count++;
    record.prints[this.#mark] = add(record.prints[this.#mark], mix(tick, this.#values.of(payload)));
  }

  get types(): string[] {
    return [...this.#byType.keys()].sort();
  }

  countOf(type: string): number {
    return this.#byType.get(type)?.count ?? 0;
  }

  marksOf(type: string): string {
    const prints = this.#byType.get(type)?.prints ?? new Array<Print>(MARKS).fill(0);
    return marksText(prints.map((_, mark) => sum(prints.slice(0, mark + 1))));
  }
}

/** A copy of a payload, with each of its scalars replaced. All the items of a list have one path. */
export function mapLeaves(value: Json, change: (leaf: Json, path: string) => Json, path = ""): Json {
  if (typeof value !== "object" || value === null) return change(value, path);
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change, `${path}[]`));
  return mapValues(value, (item, key) => mapLeaves(item, change, pathTo(path, key)));
}
