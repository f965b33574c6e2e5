/**
 * A run's event checks are a list with two for each tick: of the events that its systems emitted, and of those that its
 * poses emitted afterwards. Most are 0, and a file holds only the others.
 */
import { fail } from "../../core/internal.ts";

const POSE_FACTOR = 0x01000193;
const MORE = 0x80;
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

/** For each check that is not 0: how many were skipped before it, in LEB128, and then its four bytes. */
export function packEventChecks(checks: Uint32Array): Uint8Array {
  const bytes: number[] = [];
  let skipped = 0;
  for (const check of checks) {
    if (check === 0) {
      skipped++;
      continue;
    }
    for (; skipped >= MORE; skipped >>>= 7) bytes.push(MORE | (skipped % MORE));
    bytes.push(skipped, check & 0xff, (check >>> 8) & 0xff, (check >>> 16) & 0xff, check >>> 24);
    skipped = 0;
  }
  return Uint8Array.from(bytes);
}

/** Throws if they are damaged, or do not fit a replay of `length` ticks. */
export function unpackEventChecks(bytes: Uint8Array, length: number): Uint32Array {
  const checks = new Uint32Array(posesSlot(length) + 1);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0, slot = 0; at < bytes.length; at += CHECK_BYTES) {
    let unit = 1;
    for (; bytes[at] >= MORE; unit *= MORE) slot += unit * (bytes[at++] - MORE);
    slot += unit * bytes[at++];
    if (at + CHECK_BYTES > bytes.length) fail("bad-replay", "expected.eventChecks is damaged: it is cut short");
    if (!(slot < checks.length)) fail("bad-replay", `expected.eventChecks goes on past the replay's ${length} ticks`);
    checks[slot++] = view.getUint32(at, true);
  }
  return checks;
}
