/** JSON, deflated and in base64, that cannot unpack to much more than it takes up. */
import { base64 } from "@scure/base";
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { expectWithin, fail } from "../../values/internal.ts";
import { checkExtent } from "./json-text.ts";
import type { Packed } from "./replay.ts";

export const MAX_UNPACKED_BYTES = 256 * 1024 * 1024;

/** Deflate can shrink text a thousandfold, which would let a small file hold a huge world. Real ones stay under this. */
const MAX_BYTES_PER_CHARACTER = 64;
const FREE_BYTES = 4 * 1024 * 1024;

/** Inflated a piece at a time, so that data which holds more than it declares is dropped within 16 MB. */
const PIECE_BYTES = 16 * 1024;
/** A stored block gives nothing until all of it, up to 64 KB, has come. */
const MAX_IDLE_PIECES = 5;

/** The most that this many characters of data may unpack to. */
export function maxUnpackedBytes(characters: number): number {
  return Math.min(MAX_UNPACKED_BYTES, FREE_BYTES + MAX_BYTES_PER_CHARACTER * characters);
}

/** Throws if it is damaged. */
export function unpackJson({ bytes, data }: Packed, place: string): unknown {
  expectWithin(bytes, maxUnpackedBytes(data.length), place, "bytes for its data");
  const unpacked = inflateUpTo(base64.decode(data), bytes);
  if (unpacked?.length !== bytes) fail("bad-replay", `${place} does not unpack to ${bytes} bytes`);
  const text = strFromU8(unpacked);
  checkExtent(text);
  return JSON.parse(text);
}

/** Gives nothing if it holds more than `maxBytes`, and throws if it is not deflated data. */
export function inflateUpTo(packed: Uint8Array, maxBytes: number): Uint8Array | undefined {
  const unpacked = new Uint8Array(maxBytes);
  let filled = 0;
  let idlePieces = 0;
  const inflater = new Inflate((part) => {
    if (filled + part.length <= maxBytes) unpacked.set(part, filled);
    filled += part.length;
    idlePieces = part.length > 0 ? 0 : idlePieces + 1;
  });
  for (let at = 0; at < packed.length && filled < maxBytes && idlePieces <= MAX_IDLE_PIECES; at += PIECE_BYTES) {
    inflater.push(packed.subarray(at, at + PIECE_BYTES));
  }
  return filled <= maxBytes ? unpacked.subarray(0, filled) : undefined;
}

export function packJson(json: string): Packed {
  const text = strToU8(json);
  const deflated = deflateSync(text);
  // A world that packs better than a reader allows is padded with zeros, which follow the last block and are ignored.
  const leastCharacters = (text.length - FREE_BYTES) / MAX_BYTES_PER_CHARACTER;
  const padded = new Uint8Array(Math.max(deflated.length, Math.ceil((leastCharacters * 3) / 4)));
  padded.set(deflated);
  return { bytes: text.length, data: base64.encode(padded) };
}
