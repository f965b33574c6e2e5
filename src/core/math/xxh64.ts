/** xxh64 with seed 0, ready as soon as the package is imported so that every call into a sim is synchronous. */
import { xxhash } from "./hash-libraries.ts";

// ticktape-allow async: it finishes while the package loads, before any sim exists
const { h64, h64Raw } = await xxhash();

export function hashBytes(bytes: Uint8Array): bigint {
  return h64Raw(bytes);
}

/** Hashes the UTF-8 form of `text`. */
export function hashText(text: string): bigint {
  return h64(text);
}

export function low32(hash: bigint): number {
  return Number(BigInt.asUintN(32, hash));
}

export function toHex(hash: bigint): string {
  return hash.toString(16).padStart(16, "0");
}
