/** Writes a page's run into the fixture folder, if a fresh process replays it. No file is replaced unasked. */

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { unwrap } from "../../src/core/internal.ts";
import { decodeReplay, encodeReplay } from "../../src/replay/index.ts";
import type { PlaybackFault } from "../../src/replay/internal.ts";
import { REPLAY_SUFFIX } from "../host/files/names.ts";
import { firstReplayName, replaceReplay } from "../host/files/replay-output.ts";
import { createFile } from "../host/files/write.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../host/processes/game-process.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { atWords, counted, outcomeWords, shownPath } from "../host/terminal/words.ts";
import { failureLines, stopWords } from "../verify/report.ts";
import { verifyText } from "../verify/verifier.ts";
import { repeats } from "../verify/verify-file.ts";
import { checkFixtureName, defaultFixtureName } from "./fixture-name.ts";
import type { FixtureRequest, FixtureResult } from "./page/messages.ts";

/** Throws a UsageError that says why, if the run cannot be a fixture. */
export async function saveFixture(folder: string, module: string, request: FixtureRequest): Promise<FixtureResult> {
  const asked = request.name === undefined ? undefined : checkFixtureName(request.name);
  const replay = unwrap(decodeReplay(request.replay));
  if (replay.length === 0 && !replay.crash) throw new UsageError("no tick has been played yet");
  const text = encodeReplay(replay);
  const [fault] = await faultsOnReplaying(module, text);

  const file =
    asked === undefined
      ? firstReplayName(join(folder, defaultFixtureName(replay)), (free) => createFile(free, text))
      : shownPath(join(folder, asked + REPLAY_SUFFIX));
  if (asked !== undefined && !createFile(file, text)) {
    // Writing to a link would change the file that it points to.
    if (!lstatSync(file).isFile()) throw new UsageError(`${file} is a link or a folder; choose another name`);
    if (!request.overwrite) return { status: "exists", file };
    replaceReplay(file, text);
  }
  const ending = fault
    ? `${fault.kind === "crash" ? "a crash" : "a broken invariant"} ${atWords(fault)}; it fails until that is fixed`
    : outcomeWords(replay.expected.outcome);
  return { status: "saved", file, summary: `${counted(replay.length, "tick")}, ${ending}` };
}

async function faultsOnReplaying(module: string, text: string): Promise<readonly PlaybackFault[]> {
  const result = await verifyText("the run", module, text, { timeoutSeconds: DEFAULT_TIMEOUT_SECONDS });
  if (result.status === "stopped") throw new UsageError(`in Bun, ${stopWords(result)}`);
  if (result.status === "refused") throw new UsageError(result.error);
  if (repeats(result)) return result.faults;
  const advice = "look for hidden state, or maths that differs between engines: ticktape check";
  throw new UsageError(["the run does not replay in Bun", ...failureLines(result), advice].join("\n"));
}
