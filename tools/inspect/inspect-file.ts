/** What a replay or a save holds. The header needs no game. A question plays the replay, and `--game` or `--revision` loads a save. */

import type { Outcome, Snapshot } from "../../src/core/index.ts";
import type { Crash, Replay } from "../../src/replay/index.ts";
import { firstTickOf, lastTickOf } from "../../src/replay/internal.ts";
import { readReplayOrSave } from "../host/files/replay-or-save.ts";
import type { OpenOptions } from "../host/project/games.ts";
import { refuseOnPage } from "../host/project/not-on-pages.ts";
import { withGameOf } from "../host/revisions/chosen-revision.ts";
import type { OnRevision } from "../host/revisions/package-report.ts";
import type { RevisionCopy } from "../host/revisions/revision-copy.ts";
import type { GameLocation } from "../host/revisions/side.ts";
import type { Answer } from "../host/runner/runner.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { resultOrStopped } from "../host/verify/verifier.ts";
import type { Stopped } from "../host/verify/verify-file.ts";
import { type Answers, QUESTIONS, type QuestionFlags, questionOf, rangeIn } from "./questions.ts";
import stateTask from "./state-task.ts";

export interface Header extends Pick<Replay, "game" | "tickRate" | "seed" | "level" | "config" | "proves" | "policy"> {
  readonly firstTick: number;
  readonly lastTick: number;
  readonly outcome: Outcome | null;
  readonly actions?: number;
  readonly crash?: Crash | null;
  readonly finalHash?: string;
  readonly recordedOn?: string;
  readonly build?: string;
}

export interface Inspection extends Answers, OnRevision {
  readonly file: string;
  readonly kind: "replay" | "save";
  readonly header: Header;
}

export async function inspectFile(
  file: string,
  flags: QuestionFlags,
  options: OpenOptions,
): Promise<Inspection | Stopped> {
  const { replay, save } = readReplayOrSave(file);
  const { runner, game, revision } = options;
  const question = questionOf(flags);
  const inspection: Inspection = save
    ? { file, kind: "save", header: saveHeader(save), state: save }
    : { file, kind: "replay", header: replayHeader(replay) };
  const answeredBy = (
    ask: (game: GameLocation, copy?: RevisionCopy) => Promise<Answer<Answers>>,
  ): Promise<Inspection | Stopped> =>
    withGameOf(file, replay ?? save, options, async (game, copy) => {
      const answers = resultOrStopped(file, await ask(game, copy));
      if ("status" in answers) return copy?.reportOf(answers) ?? answers;
      return { ...inspection, ...answers, revision: copy?.name, packages: copy?.packages };
    });
  if (save) {
    if (question && question !== "--at") throw new UsageError(`${question} needs a replay, and this is a save`);
    if (flags.at !== undefined && flags.at !== save.tick)
      throw new UsageError(`a save holds one tick, and this one holds ${save.tick}`);
    if ((game ?? revision) === undefined) return inspection;
    return answeredBy((game) => runner.call(stateTask, game, { file, save }));
  }
  if (question) {
    const request = { file, replay, ...rangeIn(replay, flags) };
    return answeredBy((game, copy) => {
      refuseOnPage(question, game);
      return QUESTIONS[question]({ ...flags, runner, game, request, copy });
    });
  }
  if (revision === undefined) return inspection;
  throw new UsageError("--revision chooses the code that runs, so it needs a question, such as --at <tick>");
}

function saveHeader({ game, tickRate, seed, level, config, tick, outcome }: Snapshot): Header {
  return { game, tickRate, seed, level, config, firstTick: 0, lastTick: tick, outcome };
}

function replayHeader(replay: Replay): Header {
  const { game, tickRate, seed, level, config, actions, crash, recordedOn, build, expected } = replay;
  return {
    game,
    tickRate,
    seed,
    level,
    config,
    firstTick: firstTickOf(replay),
    lastTick: lastTickOf(replay),
    outcome: expected.outcome,
    actions: actions.length,
    crash,
    proves: replay.proves,
    policy: replay.policy,
    finalHash: expected.finalHash,
    recordedOn,
    build,
  };
}
