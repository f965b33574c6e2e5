/** Puts failing replays on disk. A file that holds anything else is never replaced. */
import { join } from "node:path";
import type { Fault } from "../../../src/replay/internal.ts";
import { FAILURES_FOLDER } from "../files/names.ts";
import { firstReplayName, keepReplay } from "../files/replay-output.ts";
import type { Project } from "../project/project.ts";
import { slug } from "../terminal/words.ts";

export function defaultFolder({ root }: Project): string {
  return join(root, FAILURES_FOLDER);
}

/** Under a name such as `arena-crash-move`, with a number if that is taken. */
export function keepIn(folder: string, game: string, fault: Fault, text: string): string {
  const subject = fault.kind === "invariant" ? fault.name : fault.system;
  return firstReplayName(join(folder, slug([game, fault.kind, subject], 56)), (file) => keepReplay(file, text));
}
