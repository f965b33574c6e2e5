/** Writes that replace nothing. A new file appears whole or not at all, and of two writers only one gets a name. */
import { randomUUID } from "node:crypto";
import { constants, copyFileSync, linkSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { attempt, messageOf } from "../../src/core/failure.ts";
import { encodeReplay } from "../../src/replay/file/encode.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { readReplayFile } from "./files.ts";
import { REPLAY_SUFFIX } from "./find-replays.ts";

/** Returns false if the name is taken, even by a folder or a broken link. */
export function writeNew(file: string, text: string): boolean {
  const draft = `${file}.${randomUUID()}`;
  try {
    if (lstatSync(file, { throwIfNoEntry: false })) return false;
    mkdirSync(dirname(resolve(file)), { recursive: true });
    writeFileSync(draft, text, { flush: true });
    // Unlike a rename, both refuse a name that is taken. The copy is for disks that have no hard links.
    if (!attempt(() => linkSync(draft, file)).ok) copyFileSync(draft, file, constants.COPYFILE_EXCL);
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" && syscall !== "mkdir") return false;
    throw new UsageError(`cannot write ${shownPath(file)}: ${messageOf(error)}`, { cause: error });
  } finally {
    attempt(() => rmSync(draft));
  }
}

/** Whether the file is the replay that has this text, however it has been formatted since. */
export function holdsReplay(file: string, text: string): boolean {
  const held = attempt(() => encodeReplay(readReplayFile(file)));
  return held.ok && held.value === text;
}

/** The first of `stem.replay.json`, `stem-2.replay.json` and so on that `takes` accepts. */
export function firstReplayName(stem: string, takes: (file: string) => boolean): string {
  for (let copy = 1; ; copy++) {
    const file = shownPath(`${stem}${copy > 1 ? `-${copy}` : ""}${REPLAY_SUFFIX}`);
    if (takes(file)) return file;
  }
}
