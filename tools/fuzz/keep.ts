/** Puts failing replays on disk. A file that holds anything else is never replaced. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../src/core/failure.ts";
import { encodeReplay } from "../../src/replay/file/encode.ts";
import type { Project } from "../project/project.ts";
import { readReplayFile, writeWhole } from "../replays/files.ts";
import { REPLAY_SUFFIX } from "../replays/find-replays.ts";
import { shownPath } from "../report/words.ts";
import type { Fault } from "./result.ts";

export const FAILURES_FOLDER = "failures";

export function defaultFolder({ root }: Project): string {
  return join(root, FAILURES_FOLDER);
}

/** Returns false, and writes nothing, if the name is taken by a different file. */
export async function keepAs(file: string, text: string): Promise<boolean> {
  if (existsSync(file)) {
    const held = attempt(() => encodeReplay(readReplayFile(file)));
    return held.ok && held.value === text;
  }
  await writeWhole(file, text);
  return true;
}

/** Under a name such as `arena-crash-move`, with a number if that is taken. */
export async function keepIn(folder: string, game: string, fault: Fault, text: string): Promise<string> {
  const subject = fault.kind === "invariant" ? fault.name : fault.system;
  const words = [game, fault.kind, subject].join(" ").match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = [...words.join("-")].slice(0, 56).join("");
  for (let copy = 1; ; copy++) {
    const file = join(folder, `${name}${copy > 1 ? `-${copy}` : ""}${REPLAY_SUFFIX}`);
    if (await keepAs(file, text)) return shownPath(file);
  }
}
