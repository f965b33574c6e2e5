/** Writes a scenario's replay once it has replayed, and never quietly over another run: that would hide a regression. */
import { existsSync } from "node:fs";
import type { Game } from "../../src/core/index.ts";
import { fail, unwrap } from "../../src/core/internal.ts";
import { decodeReplay, encodeReplay, type Replay } from "../../src/replay/index.ts";
import { holdsReplay, keepReplay, replaceReplay } from "../host/files/replay-output.ts";
import { shownPath } from "../host/terminal/words.ts";
import { verifyLines } from "../verify/report.ts";
import { repeats, verifyAs } from "../verify/verify-file.ts";

export async function saveReplay(path: string, game: Game, replay: Replay, overwrite: boolean): Promise<void> {
  const file = shownPath(path);
  const text = encodeReplay(replay);
  const taken = `${file} exists and is not this run; to replace it, pass { overwrite: true } or delete it`;
  if (!overwrite && existsSync(file)) {
    if (holdsReplay(file, text)) return;
    fail("bad-call", taken);
  }
  const replayed = verifyAs(file, game, unwrap(decodeReplay(text)));
  if (!repeats(replayed))
    fail("bad-call", ["not saved, as the run does not replay:", ...verifyLines(replayed)].join("\n"));
  if (overwrite) replaceReplay(file, text);
  else if (!keepReplay(file, text)) fail("bad-call", taken);
}
