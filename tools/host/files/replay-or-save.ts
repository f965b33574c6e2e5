/** Reads a file that may be a replay or a save. */

import type { Snapshot } from "../../../src/core/index.ts";
import { checkSnapshot, isPlainObject, SNAPSHOT_FORMAT } from "../../../src/core/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { checkSnapshotLimits, parseJson, readReplay } from "../../../src/replay/internal.ts";
import { aboutFile, readText } from "./read.ts";

export type ReplayOrSave =
  { readonly replay: Replay; readonly save?: never } | { readonly save: Snapshot; readonly replay?: never };

export function readReplayOrSave(file: string): ReplayOrSave {
  return aboutFile(file, () => {
    const data = parseJson(readText(file));
    if (!isPlainObject(data) || data.format !== SNAPSHOT_FORMAT) return { replay: readReplay(data) };
    checkSnapshotLimits(data);
    return { save: checkSnapshot(data) };
  });
}
