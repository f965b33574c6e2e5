/** Keyframes: compressed snapshots that let a mismatch be shown field by field, with only the file at hand. */
import { base64 } from "@scure/base";
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import type { Snapshot } from "../../core/index.ts";
import { fail } from "../../core/internal.ts";
import { checkExtent } from "./json-text.ts";
import type { Keyframe } from "./replay.ts";

export const MAX_KEYFRAME_BYTES = 256 * 1024 * 1024;

/** Characters of keyframe data in one replay. The last keyframe is kept even if it alone is larger. */
const KEYFRAME_BUDGET = 100_000;

/** Deflate can shrink text a thousandfold, which would let a small file hold a huge world. Real ones stay under this. */
const MAX_BYTES_PER_CHARACTER = 64;
const FREE_BYTES = 4 * 1024 * 1024;

/** Inflated a piece at a time, so that data which holds more than it declares is dropped within 16 MB. */
const PIECE_BYTES = 16 * 1024;
/** A stored block gives nothing until all of it, up to 64 KB, has come. */
const MAX_IDLE_PIECES = 5;

/** The most that this many characters of data may unpack to. */
export function maxKeyframeBytes(characters: number): number {
  return Math.min(MAX_KEYFRAME_BYTES, FREE_BYTES + MAX_BYTES_PER_CHARACTER * characters);
}

/** Throws if the keyframe is damaged. */
export function unpackKeyframe({ tick, bytes, data }: Keyframe): Snapshot {
  const packed = base64.decode(data);
  const unpacked = new Uint8Array(bytes);
  let filled = 0;
  let idlePieces = 0;
  const inflater = new Inflate((part) => {
    if (filled + part.length <= bytes) unpacked.set(part, filled);
    filled += part.length;
    idlePieces = part.length > 0 ? 0 : idlePieces + 1;
  });
  for (let at = 0; at < packed.length && filled < bytes && idlePieces <= MAX_IDLE_PIECES; at += PIECE_BYTES) {
    inflater.push(packed.subarray(at, at + PIECE_BYTES));
  }
  if (filled !== bytes) fail("bad-replay", `the keyframe of tick ${tick} does not unpack to ${bytes} bytes`);
  const text = strFromU8(unpacked);
  checkExtent(text);
  return JSON.parse(text);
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
  const deflated = deflateSync(text);
  // A world that packs better than a reader allows is padded with zeros, which follow the last block and are ignored.
  const leastCharacters = (text.length - FREE_BYTES) / MAX_BYTES_PER_CHARACTER;
  const padded = new Uint8Array(Math.max(deflated.length, Math.ceil((leastCharacters * 3) / 4)));
  padded.set(deflated);
  return { tick, bytes: text.length, data: base64.encode(padded) };
}
