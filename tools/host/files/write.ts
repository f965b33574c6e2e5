/**
 * The one way to write a file. It is whole or absent, and a failure is a `UsageError` that names the cause.
 * Of two writers only one gets a new name, and an output replaces only an earlier output of its kind.
 */
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { attempt } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { causeOf } from "./cause.ts";
import { DRAFT_SUFFIX } from "./names.ts";
import { readBytes } from "./read.ts";

export interface OutputKind {
  /** Such as "a replay". */
  readonly name: string;
  /** Whether a file with this text is an output of the kind. */
  matches(text: string): boolean;
}

const RENAME_PAUSES_MS = [10, 30, 100, 300, 600];
const IN_USE = ["EPERM", "EACCES", "EBUSY"];

type Content = string | Uint8Array;

/** Replaces nothing: returns false if the name is taken, even by a folder or a broken link. */
export function createFile(file: string, content: Content, mode?: number): boolean {
  return writing(file, () => {
    if (isTaken(file)) return false;
    return withDraft(file, content, { mode }, (draft) => {
      if (attempt(() => fs.linkSync(draft, file)).ok) return true;
      // The name is taken, or the disk has no hard links. There, an empty file holds the name for the rename.
      try {
        fs.closeSync(fs.openSync(file, "wx"));
      } catch (error) {
        if (isTaken(file)) return false;
        throw error;
      }
      renameOver(draft, file);
      return true;
    });
  });
}

/** Creates the file, or replaces one that is empty or of this kind. */
export function writeOutput(file: string, content: Content, kind: OutputKind): void {
  checkOutput(file, kind);
  replaceFile(file, content);
}

/** Throws what `writeOutput` would, as far as can be told without writing. Call it before long work. */
export function checkOutput(file: string, kind: OutputKind): void {
  writing(file, () => {
    const old = fs.statSync(file, { throwIfNoEntry: false });
    if (old && isStream(old)) return;
    if (old?.isDirectory() || /[\\/]$|^$/.test(file)) throw new Error("this is a folder, not a file");
    if (old && (!old.isFile() || (old.size > 0 && !kind.matches(readBytes(file).toString())))) {
      throw new Error(`it exists and is not ${kind.name}; choose another name, or delete it first`);
    }
    expectWritable(dirname(targetOf(file)));
  });
}

/** Throws if no file could be created in the folder, which need not exist yet. Call it before long work. */
export function checkOutputFolder(folder: string): void {
  writing(folder, () => expectWritable(folder));
}

/**
 * For a caller that has read the file, and knows that nothing in it is lost. A symbolic link stays a link, and the
 * file keeps its mode and, if the system allows, its owner.
 */
export function replaceFile(file: string, content: Content): void {
  writing(file, () => {
    const old = fs.statSync(file, { throwIfNoEntry: false });
    if (old && isStream(old)) return fs.writeFileSync(file, content);
    const target = targetOf(file);
    withDraft(target, content, old ?? {}, (draft) => renameOver(draft, target));
  });
}

/** The draft is beside the file, since a rename is one step only within a disk. */
function withDraft<T>(file: string, content: Content, like: Partial<fs.Stats>, publish: (draft: string) => T): T {
  const { mode, uid, gid } = like;
  const folder = dirname(file);
  const draft = `${folder}/.${randomUUID()}${DRAFT_SUFFIX}`;
  expectWritable(folder);
  // On Windows, Bun may throw for a folder that is there already, such as `.`.
  if (!isTaken(folder)) fs.mkdirSync(folder, { recursive: true });
  try {
    fs.writeFileSync(draft, content, { flag: "wx", flush: true, mode });
    // Some disks have neither owners nor modes. The umask can only have narrowed the mode.
    if (uid !== undefined && gid !== undefined) attempt(() => fs.chownSync(draft, uid, gid));
    if (mode !== undefined) attempt(() => fs.chmodSync(draft, mode));
    return publish(draft);
  } finally {
    attempt(() => fs.unlinkSync(draft));
  }
}

/** Windows refuses while another program has either file open, as a virus scanner or an indexer does for a moment. */
function renameOver(draft: string, file: string): void {
  for (const pauseMs of RENAME_PAUSES_MS) {
    const renamed = attempt(() => fs.renameSync(draft, file));
    if (renamed.ok) return;
    if (!IN_USE.includes((renamed.error as NodeJS.ErrnoException).code ?? "")) throw renamed.error;
    // Not `Bun.sleepSync`: a test runner on Node writes files too.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
  }
  fs.renameSync(draft, file);
}

/** Where a chain of links ends, even if no file is there yet. `stat` has refused a loop by now. */
function targetOf(file: string): string {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  const link = fs.readlinkSync(file);
  // Not `join`: after a link to a folder, only the system knows where `..` leads.
  return targetOf(isAbsolute(link) ? link : `${dirname(file)}/${link}`);
}

function expectWritable(folder: string): void {
  let nearest = folder;
  while (!isTaken(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  if (!fs.statSync(nearest).isDirectory()) throw new Error(`${shownPath(nearest)} is a file, not a folder`);
  fs.accessSync(nearest, fs.constants.W_OK);
}

function isTaken(path: string): boolean {
  return fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Such as /dev/null or a pipe: it holds nothing to lose, and a rename would put a file in its place. */
function isStream(stats: fs.Stats): boolean {
  return stats.isCharacterDevice() || stats.isFIFO();
}

function writing<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new UsageError(`cannot write ${shownPath(file)}: ${causeOf(error)}`, { cause: error });
  }
}
