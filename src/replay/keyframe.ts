/** Keyframes: compressed snapshots that let a mismatch be shown field by field, with only the file at hand. */
import { base64 } from "@scure/base";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import type { Snapshot } from "../core/snapshot/snapshot.ts";
import type { Keyframe } from "./replay.ts";

export const MAX_KEYFRAME_BYTES = 256 * 1024 * 1024;

/** Characters of keyframe data in one replay. The last keyframe is kept even if it alone is larger. */
const KEYFRAME_BUDGET = 100_000;

export function unpackKeyframe({ bytes, data }: Keyframe): Snapshot {
  // With `out` given, the inflater never grows it, so a small keyframe cannot unpack into a huge one.
  return JSON.parse(strFromU8(inflateSync(base64.decode(data), { out: new Uint8Array(bytes) })));
}

/**
 * Packs as many of `ticks` as fit the budget, evenly spread: the last, and then whole rounds that each halve the
 * gaps. Only the rounds that are tried pay for their snapshots.
 */
export function packKeyframes(ticks: readonly number[], snapshotAt: (tick: number) => Snapshot): Keyframe[] {
  const last = ticks.length - 1;
  const kept = [pack(ticks[last], snapshotAt)];
  let spent = kept[0].data.length;
  const tried = new Set([last]);
  for (let stride = 1 << (32 - Math.clz32(last)); stride >= 1; stride >>= 1) {
    const round: Keyframe[] = [];
    for (let index = 0; index < last; index += stride) {
      if (tried.has(index)) continue;
      tried.add(index);
      round.push(pack(ticks[index], snapshotAt));
      spent += round[round.length - 1].data.length;
      if (spent > KEYFRAME_BUDGET) return kept.sort((a, b) => a.tick - b.tick);
    }
    kept.push(...round);
  }
  return kept.sort((a, b) => a.tick - b.tick);
}

function pack(tick: number, snapshotAt: (tick: number) => Snapshot): Keyframe {
  const text = strToU8(JSON.stringify(snapshotAt(tick)));
  return { tick, bytes: text.length, data: base64.encode(deflateSync(text)) };
}
