/** Reads a file of outside data. Whatever stands in the way is named in words. */
import { readFileSync, statSync } from "node:fs";
import { messageOf, unwrap } from "../../src/core/failure.ts";
import { MAX_FILE_LENGTH } from "../../src/replay/file/conform.ts";
import { decodeReplay } from "../../src/replay/file/decode.ts";
import type { Replay } from "../../src/replay/replay.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";

export function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UsageError("there is no such file");
  if (stats.isDirectory()) throw new UsageError("this is a folder, not a file");
  if (stats.size > MAX_FILE_LENGTH) throw new UsageError(`the file is over the limit of ${MAX_FILE_LENGTH >> 20} MB`);
  return readFileSync(file, "utf8");
}

export function readReplayFile(file: string): Replay {
  return unwrap(decodeReplay(readText(file)));
}

/** Runs a reader of one file, and turns its complaint into a usage error that names the file. */
export function aboutFile<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new UsageError(`${shownPath(file)}: ${messageOf(error)}`, { cause: error });
  }
}
