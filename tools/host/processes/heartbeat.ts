/**
 * Where a game's process is, kept in a file that its parent holds open. The write is synchronous and lands before
 * each system runs, so it is exact even if that system never returns or kills the process.
 */
import { readSync, writeSync } from "node:fs";
import type { Probe } from "../../../src/core/internal.ts";

/** After standard input, output and error. */
const HEARTBEAT_FD = 3;
const NUMBER_BYTES = 16;
const BEAT_BYTES = 256;

export interface Beat {
  /** Rises with every beat. */
  readonly count: number;
  readonly tick?: number;
  readonly system?: string;
}

const beatsBySystem = new Map<string, Buffer>();
let count = 0;

/** In the child. With no arguments, it says that no game code is running. */
export function beat(system = "", tick = -1): void {
  let bytes = beatsBySystem.get(system);
  if (!bytes) {
    bytes = Buffer.alloc(BEAT_BYTES);
    bytes.write(system, NUMBER_BYTES);
    beatsBySystem.set(system, bytes);
  }
  bytes.writeDoubleLE(++count, 0);
  bytes.writeDoubleLE(tick, 8);
  writeSync(HEARTBEAT_FD, bytes, 0, BEAT_BYTES, 0);
}

export const HEARTBEAT: Probe = { enter: (system, state) => beat(system, state.tick) };

/** In the parent. */
export function readBeat(fd: number): Beat {
  const bytes = Buffer.alloc(BEAT_BYTES);
  readSync(fd, bytes, 0, BEAT_BYTES, 0);
  const system = bytes.toString("utf8", NUMBER_BYTES).replaceAll("\0", "");
  return { count: bytes.readDoubleLE(0), ...(system && { tick: bytes.readDoubleLE(8), system }) };
}
