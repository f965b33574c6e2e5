/**
 * Finds replays and saves. A file is passed over only when it is plainly something else: what cannot be read, or may be
 * a damaged one, is listed, so that its reader refuses it by name. A file that is named as one is not opened.
 */
import { closeSync, type Dirent, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { SNAPSHOT_FORMAT } from "../../../src/core/internal.ts";
import { REPLAY_FORMAT } from "../../../src/replay/internal.ts";
import { attempt } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { DRAFT_SUFFIX, REPLAY_SUFFIX } from "./names.ts";
import { readBytes } from "./read.ts";

const DECLARATION = new RegExp(String.raw`"format"\s*:\s*"${REPLAY_FORMAT}"`);
const SAVE_DECLARATION = new RegExp(String.raw`"format"\s*:\s*"${SNAPSHOT_FORMAT}"`);
const OBJECT_OR_CONFLICT = /^\s*(\{|<{7} )/;
/** With what a browser or a file manager adds to a copy, such as `bug.replay (1).json`. */
export const REPLAY_NAME = /\.replay(\W[^.]*)?\.json$|\.replay$/i;
const SAVE_NAME = /\.save(\W[^.]*)?\.json$/i;
const JSON_NAME = /\.json(\.(gz|zip|zst|br|xz|bz2))?$/i;
/** As in tsconfig.json. */
const COMMENT = /^\s*\/[/*]/m;
const SKIPPED_FOLDERS = ["node_modules", ".git"];
const HEAD_BYTES = 256;
export const HOW_TO_RECORD = "F8 in ticktape dev, or ticktape record";

/** The named files, and the replays and saves under the named folders, as reports show them. Finding none is an error. */
export function findReplays(paths: readonly string[], fixtures: string, hint = HOW_TO_RECORD): string[] {
  const files = (paths.length > 0 ? paths : [fixtures]).flatMap((path) => {
    const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
    if (!stats.ok || (paths.length > 0 && !stats.value?.isDirectory())) return [shownPath(path)];
    const found = stats.value?.isDirectory() ? replaysUnder(path, []).map(shownPath) : [];
    if (found.length > 0) return found.sort();
    throw new UsageError(`no *${REPLAY_SUFFIX} file in ${shownPath(path)}; make one with: ${hint}`);
  });
  return [...new Set(files)];
}

/** Whether the text says that it is a replay. One that is cut short, or has a merge conflict in it, still does. */
export function isReplayText(text: string): boolean {
  if (!OBJECT_OR_CONFLICT.test(text)) return false;
  const parsed = attempt(() => JSON.parse(text.trimStart()));
  return parsed.ok ? parsed.value.format === REPLAY_FORMAT : DECLARATION.test(text);
}

/** `above` holds the real paths of the folders on the way here, as a link may lead back to one. */
function replaysUnder(folder: string, above: readonly string[]): string[] {
  const listed = attempt(() => ({ real: realpathSync(folder), entries: readdirSync(folder, { withFileTypes: true }) }));
  if (!listed.ok) return [folder];
  const { real, entries } = listed.value;
  if (above.includes(real)) return [];
  return entries.flatMap((entry) => {
    if (SKIPPED_FOLDERS.includes(entry.name) || entry.name.endsWith(DRAFT_SUFFIX)) return [];
    const path = join(folder, entry.name);
    const found = attempt(() => replaysAt(path, entry, [...above, real]));
    return found.ok ? found.value : [path];
  });
}

function replaysAt(path: string, entry: Dirent, above: readonly string[]): string[] {
  const type = entry.isFile() || entry.isDirectory() ? entry : statSync(path);
  if (type.isDirectory()) return replaysUnder(path, above);
  return type.isFile() && mayBeFixture(path, entry.name) ? [path] : [];
}

function mayBeFixture(file: string, name: string): boolean {
  if (REPLAY_NAME.test(name) || SAVE_NAME.test(name)) return true;
  const isJson = JSON_NAME.test(name);
  if (!isJson && !OBJECT_OR_CONFLICT.test(headOf(file))) return false;
  const text = readBytes(file).toString();
  const parsed = attempt(() => JSON.parse(text.trimStart()));
  // A replay whose format field is damaged still has its checks.
  if (parsed.ok)
    return (
      [REPLAY_FORMAT, SNAPSHOT_FORMAT].includes(parsed.value?.format) || parsed.value?.expected?.checks !== undefined
    );
  return DECLARATION.test(text) || SAVE_DECLARATION.test(text) || (isJson && !COMMENT.test(text));
}

/** So that a video beside the fixtures costs nothing. */
function headOf(file: string): string {
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(file, "r");
  try {
    return head.toString("utf8", 0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
