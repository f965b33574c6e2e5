/** Writes a page's run into the fixture folder, if a fresh process replays it. No file is replaced unasked. */

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { decodeReplay, type Replay } from "../../../src/replay/index.ts";
import type { PlaybackFault } from "../../../src/replay/internal.ts";
import { show, unwrap } from "../../../src/values/internal.ts";
import { REPLAY_SUFFIX } from "../files/names.ts";
import { firstReplayName, replaceReplay } from "../files/replay-output.ts";
import { createFile } from "../files/write.ts";
import { Runner } from "../runner/runner.ts";
import { isPage } from "../runner/task.ts";
import { stopWords } from "../terminal/faults.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { atWords, counted, outcomeWords, shownPath, slug } from "../terminal/words.ts";
import { failureLines } from "./report.ts";
import { fixtureFrom } from "./verifier.ts";
import { repeats, type Stopped, type VerifyResult } from "./verify-file.ts";

/** A fixture's name is one plain file name on every system, so it cannot lead out of the fixture folder. */
const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._-]{0,59}$/u;
/** Windows opens a device for these, whatever follows the dot. */
const DEVICE_NAME = /^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\.|$)/i;

const IN_BUN = {
  where: "in Bun",
  advice: "look for hidden state, or maths that differs between engines: ticktape check",
};
const IN_A_BROWSER = {
  where: "in a headless browser",
  advice:
    "look for an edit since the page loaded, another host, or a tap on an element that has no id and may lie elsewhere",
};

export interface FixtureRequest {
  /** The text of a replay file. */
  readonly replay: string;
  /** Default: one made from the run, that no file has yet. */
  readonly name?: string;
  readonly overwrite?: boolean;
  /** Beyond the usual claims. */
  readonly proves?: readonly string[];
}

export type FixtureResult =
  | { readonly status: "saved"; readonly file: string; readonly summary: string; readonly proves: readonly string[] }
  | { readonly status: "exists"; readonly file: string }
  | { readonly status: "refused"; readonly reason: string };

/** Throws a UsageError that says why, if the run cannot be a fixture. */
export async function saveFixture(folder: string, module: string, request: FixtureRequest): Promise<FixtureResult> {
  const asked = request.name === undefined ? undefined : checkFixtureName(request.name);
  const replay = unwrap(decodeReplay(request.replay));
  if (replay.length === 0 && !replay.crash) throw new UsageError("no tick has been played yet");
  const { text, result } = await fixtureFrom(new Runner(), { module }, "the run", request.replay, request.proves);
  const [fault] = faultsIn(result, isPage(module) ? IN_A_BROWSER : IN_BUN);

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
  const { proves = [] } = unwrap(decodeReplay(text));
  return { status: "saved", file, summary: `${counted(replay.length, "tick")}, ${ending}`, proves };
}

/** Throws unless the run did the same again. */
function faultsIn(result: VerifyResult | Stopped, { where, advice }: typeof IN_BUN): readonly PlaybackFault[] {
  if (result.status === "stopped") throw new UsageError(`${where}, ${stopWords(result)}`);
  if (result.status === "refused") throw new UsageError(result.error);
  if (repeats(result)) return result.faults;
  throw new UsageError([`the run does not replay ${where}`, ...failureLines(result), advice].join("\n"));
}

/** Returns the name without the ending, which the user may have typed. */
function checkFixtureName(typed: string): string {
  const name = typed.endsWith(REPLAY_SUFFIX) ? typed.slice(0, -REPLAY_SUFFIX.length) : typed;
  if (DEVICE_NAME.test(name)) throw new UsageError(`Windows keeps the name ${show(name)} for a device; choose another`);
  if (PLAIN_NAME.test(name)) return name;
  throw new UsageError(
    `${show(typed)} cannot name a fixture: start with a letter or digit, and use up to 60 of those, ".", "-" and "_"`,
  );
}

/** Such as `arena-yard-win-seed-7`. */
function defaultFixtureName({ game, level, seed, crash, expected }: Replay): string {
  const ending = crash ? "crash" : (expected.outcome?.result ?? "run");
  return [slug([game.id, level, ending], 40), "seed", seed].filter((part) => part !== "").join("-");
}
