/** Reads a file that may be a replay or a save. */

import { basename } from "node:path";
import type { Snapshot } from "../../../src/core/index.ts";
import { checkSnapshot, SNAPSHOT_FORMAT } from "../../../src/core/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { checkSnapshotLimits, parseJson, readReplay } from "../../../src/replay/internal.ts";
import { isPlainObject } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { command } from "../terminal/words.ts";
import { hasMarkers } from "./conflict.ts";
import { isReplayText, REPLAY_NAME } from "./find-replays.ts";
import { aboutFile, readText } from "./read.ts";

export type ReplayOrSave =
  { readonly replay: Replay; readonly save?: never } | { readonly save: Snapshot; readonly replay?: never };

export function readReplayOrSave(file: string): ReplayOrSave {
  return aboutFile(file, () => parseReplayOrSave(readText(file)));
}

/** For a report that names the file itself. A save under a replay's name is refused, as it would pass for less. */
export function readFixture(file: string, text = readText(file)): ReplayOrSave {
  if (hasMarkers(text) && isReplayText(text)) throw conflictError(file);
  return REPLAY_NAME.test(basename(file)) ? { replay: readReplay(parseJson(text)) } : parseReplayOrSave(text);
}

export function conflictError(file: string): UsageError {
  return new UsageError(`two branches changed it, and it has a merge conflict; resolve it: ${command("update", file)}`);
}

function parseReplayOrSave(text: string): ReplayOrSave {
  const data = parseJson(text);
  if (!isPlainObject(data) || data.format !== SNAPSHOT_FORMAT) return { replay: readReplay(data) };
  checkSnapshotLimits(data);
  return { save: checkSnapshot(data) };
}
