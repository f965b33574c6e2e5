/**
 * A run's event checks are a list with two for each tick: of the events that its systems emitted, and of those that its
 * poses emitted afterwards. Most are 0, and a file holds only the others.
 */
import { Deflate } from "fflate";
import { attempt, fail } from "../../values/internal.ts";
import { inflateUpTo } from "./packed.ts";

const POSE_FACTOR = 0x01000193;
const CHECK_BYTES = 4;

/** Where the check of a tick's systems is, for the tick so many after the first. */
export function systemsSlot(ticks: number): number {
  return 2 * ticks;
}

/** Where the check of that tick's poses is. */
export function posesSlot(ticks: number): number {
  return 2 * ticks + 1;
}

export function ticksAtSlot(slot: number): number {
  return slot >> 1;
}

/** The check of a tick's poses, after one more. It is linear, so that a branch can join two runs of poses. */
export function withPose(check: number, ofPose: number): number {
  return (Math.imul(check, POSE_FACTOR) + ofPose) >>> 0;
}

/** A bit for each check, set unless it is 0, and then the four bytes of each of those. Deflated, as events repeat. */
export function packEventChecks(checks: Uint32Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(checks.length / 8));
  for (const [slot, check] of checks.entries()) if (check !== 0) bits[slot >> 3] |= 1 << (slot & 7);
  const blocks: Uint8Array[] = [];
  const deflater = new Deflate((block) => blocks.push(block));
  deflater.push(bits);
  // The two halves are nothing alike, so each packs better in blocks of its own.
  deflater.flush();
  deflater.push(new Uint8Array(checks.filter((check) => check !== 0).buffer), true);
  return Uint8Array.from(blocks.flatMap((block) => [...block]));
}

/** Throws if they are damaged, or do not fit a replay of `length` ticks. */
export function unpackEventChecks(packed: Uint8Array, length: number): Uint32Array {
  const damaged = (how: string): never => fail("bad-replay", `expected.eventChecks is damaged: it ${how}`);
  const tooLong = `goes on past the replay's ${length} ticks`;
  const checks = new Uint32Array(posesSlot(length) + 1);
  const bitBytes = Math.ceil(checks.length / 8);
  const inflated = attempt(() => inflateUpTo(packed, bitBytes + checks.byteLength));
  const bytes = inflated.ok ? (inflated.value ?? damaged(tooLong)) : damaged("does not unpack");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = bitBytes;
  for (let slot = 0; slot < 8 * bitBytes; slot++) {
    if ((bytes[slot >> 3] & (1 << (slot & 7))) === 0) continue;
    if (slot >= checks.length) damaged(tooLong);
    if (at + CHECK_BYTES <= bytes.length) checks[slot] = view.getUint32(at, true);
    at += CHECK_BYTES;
  }
  return at === bytes.length ? checks : damaged(at > bytes.length ? "is cut short" : tooLong);
}
