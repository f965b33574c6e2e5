/** What can be asked of a replay. Each question is a task that plays it again, and adds its own keys to the report. */
import type { Replay } from "../../src/replay/index.ts";
import { firstTickOf, lastTickOf } from "../../src/replay/internal.ts";
import type { RevisionCopy } from "../host/revisions/revision-copy.ts";
import type { GameLocation } from "../host/revisions/side.ts";
import type { Answer, Runner } from "../host/runner/runner.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { VerifyRequest } from "../host/verify/verify-task.ts";
import { type DebugAnswer, debugQuestion } from "./debug.ts";
import historyTask, { type HistoryAnswer } from "./history-task.ts";
import { type ProfileAnswer, profileQuestion } from "./profile.ts";
import stateTask, { type StateAtTick } from "./state-task.ts";

const WRITES_AT_EACH_END = { text: 20, json: 500 };

export interface QuestionFlags {
  readonly json?: boolean;
  readonly history?: string | true;
  readonly entity?: string;
  readonly profile?: boolean;
  readonly cpuprofile?: string;
  readonly debug?: boolean;
  readonly system?: string;
  readonly port?: number;
  readonly at?: number;
  readonly from?: number;
  readonly to?: number;
}

/** `from` and `to` are both included, and are the whole replay unless the user chose. */
export interface RangeRequest extends VerifyRequest {
  readonly from: number;
  readonly to: number;
}

export type Answers = Partial<StateAtTick & HistoryAnswer & ProfileAnswer & DebugAnswer>;

export interface Question {
  /** The flag that asks it. */
  readonly flag: string;
  /** Whether `--from` and `--to` mean something to it. */
  readonly hasRange?: boolean;
  ask(runner: Runner, game: GameLocation, request: RangeRequest, copy?: RevisionCopy): Promise<Answer<Answers>>;
}

/** Nothing, if the flags ask for the header alone. */
export function questionOf(flags: QuestionFlags): Question | undefined {
  const [question, other] = chosenBy(flags);
  if (other) throw new UsageError(`${question.flag} and ${other.flag} are two questions; ask one at a time`);
  if (!question?.hasRange && (flags.from ?? flags.to) !== undefined)
    throw new UsageError("--from and --to choose the ticks for --history or --profile");
  return question;
}

/** One for each that the flags ask. */
function chosenBy(flags: QuestionFlags): Question[] {
  const { at, debug, system, port } = flags;
  const chosen: Question[] = [];
  if (debug && at === undefined) throw new UsageError("--debug needs --at <tick>, the tick to pause in");
  if (!debug && (system ?? port) !== undefined) throw new UsageError("--system and --port are for --debug");
  if (at !== undefined && debug) chosen.push(debugQuestion(at, system, port));
  else if (at !== undefined)
    chosen.push({ flag: "--at", ask: (runner, game, request) => runner.call(stateTask, game, { ...request, at }) });
  if (flags.history !== undefined) chosen.push(historyQuestion(flags));
  else if (flags.entity !== undefined) throw new UsageError("--entity chooses whose writes --history lists");
  if (flags.profile) chosen.push(profileQuestion(flags.cpuprofile));
  return chosen;
}

function historyQuestion({ history, entity, json }: QuestionFlags): Question {
  if (history === true && entity === undefined)
    throw new UsageError("--history needs a path, such as Health.hp, or --entity");
  const subject = {
    path: typeof history === "string" ? history : undefined,
    entity: /^\d+$/.test(entity ?? "") ? Number(entity) : entity,
  };
  const atEachEnd = json ? WRITES_AT_EACH_END.json : WRITES_AT_EACH_END.text;
  const asked = { subjects: [subject], keep: { first: atEachEnd, last: atEachEnd } };
  return {
    flag: "--history",
    hasRange: true,
    ask: (runner, game, request) => runner.call(historyTask, game, { ...request, ...asked, root: game.root }),
  };
}

/** Fails if a flag names a tick that the replay does not have. */
export function rangeIn(replay: Replay, flags: QuestionFlags): { from: number; to: number } {
  const [first, last] = [firstTickOf(replay), lastTickOf(replay)];
  // The tick that crashed has no state, but its systems ran.
  const end = replay.crash?.tick ?? last;
  const { at, from = first, to = end } = flags;
  function check(flag: string, tick: number | undefined, min: number, max: number): void {
    if (tick !== undefined && (tick < min || tick > max))
      throw new UsageError(`${flag} must be from ${min} to ${max}, got ${tick}`);
  }
  check("--at", at, first, flags.debug ? end : last);
  check("--from", from, first, end);
  check("--to", to, from, end);
  return { from, to };
}
