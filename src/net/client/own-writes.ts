/** This client's own writes behind a desync, for a page with source maps. Their stacks are in no message and no `Desync`. */
import { overlaps, type Place, placeOf, type Trace } from "../../replay/internal.ts";
import type { Desync } from "./match-api.ts";

const MAX_PLACES = 200;

export interface OwnWrites {
  /** The first that differs, of those that the system wrote when the tick was run again. */
  readonly place: Place;
  readonly stacks: readonly string[];
}

// ticktape-allow module-state: notes on a report, which no run reads
const OWN_WRITES = new WeakMap<Desync, OwnWrites>();

export function ownWritesBehind(desync: Desync): OwnWrites | undefined {
  return OWN_WRITES.get(desync);
}

export function noteOwnWrites(desync: Desync, trace: Trace | undefined): void {
  const { writes = [], stacks = [] } = trace?.writes?.find(({ system }) => system === desync.system) ?? {};
  const places = desync.differences.slice(0, MAX_PLACES);
  const first = writes.find((write) => write.by !== undefined && places.some((place) => overlaps(place, write)));
  const place = first && places.find((place) => overlaps(place, first));
  if (!place) return;
  const writers = new Set(writes.flatMap((write) => (overlaps(place, write) ? (write.by ?? []) : [])));
  OWN_WRITES.set(desync, { place: placeOf(place), stacks: [...writers].map((by) => stacks[by]) });
}
