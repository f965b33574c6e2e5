/** In a game's process: gives a NaN or a broken invariant its system, its lines and their commit. */
import { type CheckedInputs, type PlaybackFault, placeOf, writesBehind } from "../../../src/replay/internal.ts";
import { unlessThrows } from "../../../src/values/internal.ts";
import { located } from "../terminal/stack.ts";
import type { FaultLines } from "../terminal/write-lines.ts";
import { commitOf } from "./blame.ts";

/** It plays up to the fault again. One that does not come again is returned as it is. */
export function withLines(fault: PlaybackFault, inputs: CheckedInputs): PlaybackFault & FaultLines {
  const found = fault.kind === "crash" ? undefined : unlessThrows(() => writesBehind(fault, inputs));
  if (!found || fault.kind === "crash") return fault;
  const writes = found.writes.map(({ tick: _, system: __, ...write }) => located(write));
  const at = writes.at(0)?.at;
  const line = at === undefined ? {} : { written: placeOf(writes[0]), at, commit: commitOf(at) };
  if (fault.kind === "nan") return { ...fault, ...line };
  return { ...fault, system: found.system, ...line, writes, moreWrites: found.total - writes.length };
}
