/** Reads a file of outside data. Whatever stands in the way is named in words. */
import { isUtf8 } from "node:buffer";
import { readFileSync, readlinkSync, statSync } from "node:fs";
import { decodeReplay, type Replay } from "../../../src/replay/index.ts";
import { foreignFormatOf, MAX_FILE_LENGTH } from "../../../src/replay/internal.ts";
import { attempt, messageOf, unwrap } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { causeOf } from "./cause.ts";

export function readBytes(file: string): Buffer {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) {
      const link = attempt(() => readlinkSync(file));
      throw new Error(link.ok ? `this is a link to ${link.value}, which does not exist` : "there is no such file");
    }
    if (stats.size > MAX_FILE_LENGTH) throw new Error(`the file is over the limit of ${MAX_FILE_LENGTH >> 20} MB`);
    return readFileSync(file);
  } catch (error) {
    throw new UsageError(causeOf(error), { cause: error });
  }
}

/** Bytes that are not UTF-8 are refused, since replacing them would change a name or a value in silence. */
export function readText(file: string): string {
  const bytes = readBytes(file);
  const text = bytes.toString();
  if (isUtf8(bytes)) return text;
  throw new UsageError(foreignFormatOf(text) ?? "the file is not UTF-8 text; save it as UTF-8");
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
