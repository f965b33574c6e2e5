/** Keyframes: compressed snapshots that let a mismatch be shown field by field, with only the file at hand. */
import { base64 } from "@scure/base";
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import type { Json, Snapshot } from "../../core/index.ts";
import { fail, hashText, holdersOf, isPlainObject, toHex } from "../../core/internal.ts";
import { checkExtent } from "./json-text.ts";
import type { Keyframe, Packed } from "./replay.ts";

export const MAX_KEYFRAME_BYTES = 256 * 1024 * 1024;

/** Characters of keyframe data in one replay. The last keyframe is kept even if it alone is larger. */
const KEYFRAME_BUDGET = 100_000;

/** A field whose JSON has this many characters is kept once in a file, however many keyframes hold it. */
const LARGE_VALUE = 1024;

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
export function unpackKeyframe(keyframe: Keyframe): Snapshot {
  const { tick, shared = {} } = keyframe;
  // A value may be used once, so that a small file cannot hold a huge world by repeating one.
  const unused = new Map(Object.entries(shared));
  return mapFields(inflate(keyframe, tick) as Snapshot, (value) => {
    const key =
      isPlainObject(value) && typeof value.$ === "string" && value.$.startsWith("#") ? value.$.slice(1) : undefined;
    if (key === undefined) return value;
    const packed = unused.get(key) ?? fail("bad-replay", `the keyframe of tick ${tick} lacks the value ${key}`);
    unused.delete(key);
    return inflate(packed, tick) as Json;
  });
}

/** Replaces the value of each field of each holder, in place. */
function mapFields(snapshot: Snapshot, change: (value: Json) => Json): Snapshot {
  for (const { kind, fields } of holdersOf(snapshot)) {
    if (kind !== "entity" && kind !== "resource" && kind !== "part") continue;
    for (const values of Object.values(fields) as Record<string, Json>[]) {
      for (const name in values) values[name] = change(values[name]);
    }
  }
  return snapshot;
}

function inflate({ bytes, data }: Packed, tick: number): unknown {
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
  const values = new Map<string, Packed>();
  let spent = 0;
  function pack(tick: number): Keyframe {
    const shared: Record<string, Packed> = {};
    const snapshot = mapFields(snapshotAt(tick), (value) => {
      const text = typeof value === "number" ? "" : JSON.stringify(value);
      const key = text.length < LARGE_VALUE ? undefined : toHex(hashText(text));
      if (key === undefined || key in shared) return value;
      shared[key] = values.get(key) ?? deflate(text);
      if (!values.has(key)) spent += shared[key].data.length;
      values.set(key, shared[key]);
      return { $: `#${key}` };
    });
    const packed = deflate(JSON.stringify(snapshot));
    spent += packed.data.length;
    return { tick, ...packed, ...(Object.keys(shared).length > 0 && { shared }) };
  }
  const kept = [pack(ticks[last])];
  const tried = new Set([last]);
  for (let stride = 1 << (32 - Math.clz32(last)); stride >= 1; stride >>= 1) {
    const round: Keyframe[] = [];
    for (let index = 0; index < last; index += stride) {
      if (tried.has(index)) continue;
      tried.add(index);
      round.push(pack(ticks[index]));
      if (spent > KEYFRAME_BUDGET) return kept.sort((a, b) => a.tick - b.tick);
    }
    kept.push(...round);
  }
  return kept.sort((a, b) => a.tick - b.tick);
}

function deflate(json: string): Packed {
  const text = strToU8(json);
  const deflated = deflateSync(text);
  // A world that packs better than a reader allows is padded with zeros, which follow the last block and are ignored.
  const leastCharacters = (text.length - FREE_BYTES) / MAX_BYTES_PER_CHARACTER;
  const padded = new Uint8Array(Math.max(deflated.length, Math.ceil((leastCharacters * 3) / 4)));
  padded.set(deflated);
  return { bytes: text.length, data: base64.encode(padded) };
}
