/** Replays as outputs: what one may replace, and how one gets a name that is free. */

import { decodeReplay } from "../../../src/replay/index.ts";
import { isSameRun } from "../../../src/replay/internal.ts";
import { unlessThrows, unwrap } from "../../../src/values/internal.ts";
import { shownPath } from "../terminal/words.ts";
import { isReplayText } from "./find-replays.ts";
import { REPLAY_SUFFIX } from "./names.ts";
import { readReplayFile } from "./read.ts";
import { createFile, type OutputKind, writeOutput } from "./write.ts";

export const REPLAY_OUTPUT: OutputKind = { name: "a replay", matches: isReplayText };

/** Creates the file, or replaces a replay, even a damaged one. */
export function replaceReplay(file: string, text: string): void {
  writeOutput(file, text, REPLAY_OUTPUT);
}

/** Returns false, and writes nothing, if the name is taken by anything but this very replay. */
export function keepReplay(file: string, text: string): boolean {
  return createFile(file, text) || holdsReplay(file, text);
}

/** Whether the file holds the run that this text does, however it has been formatted since. */
export function holdsReplay(file: string, text: string): boolean {
  return unlessThrows(() => isSameRun(readReplayFile(file), unwrap(decodeReplay(text)))) ?? false;
}

/** The first of `stem.replay.json`, `stem-2.replay.json` and so on that `takes` accepts. */
export function firstReplayName(stem: string, takes: (file: string) => boolean): string {
  for (let copy = 1; ; copy++) {
    const file = shownPath(`${stem}${copy > 1 ? `-${copy}` : ""}${REPLAY_SUFFIX}`);
    if (takes(file)) return file;
  }
}
