/** What can be asked of a replay. Each question is a task that plays it again, and adds its own keys to the report. */
import type { Replay } from "../../src/replay/index.ts";
import { firstTickOf, lastTickOf } from "../../src/replay/internal.ts";
import { checkOutput } from "../host/files/write.ts";
import type { RevisionCopy } from "../host/revisions/revision-copy.ts";
import type { GameLocation } from "../host/revisions/side.ts";
import type { Answer, Runner } from "../host/runner/runner.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { VerifyRequest } from "../host/verify/verify-task.ts";
import { askDebugger, type DebugAnswer } from "./debug.ts";
import { askHistory, type HistoryAnswer } from "./history.ts";
import { askProfile, CPU_PROFILE, type ProfileAnswer } from "./profile.ts";
import stateTask, { type StateAtTick } from "./state-task.ts";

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

export interface Asked extends QuestionFlags {
  readonly runner: Runner;
  readonly game: GameLocation;
  readonly request: RangeRequest;
  /** Set if the game is a revision's. */
  readonly copy?: RevisionCopy;
}

export const QUESTIONS = {
  "--at": ({ runner, game, request, at = 0 }) => runner.call(stateTask, game, { ...request, at }),
  "--debug": askDebugger,
  "--history": askHistory,
  "--profile": askProfile,
} satisfies Record<string, (asked: Asked) => Promise<Answer<Answers>>>;

/** The flag that asks it. Nothing, if the flags ask for the header alone. */
export function questionOf(flags: QuestionFlags): keyof typeof QUESTIONS | undefined {
  const { at, debug, system, port, history, entity, profile, from, to } = flags;
  if (debug && at === undefined) throw new UsageError("--debug needs --at <tick>, the tick to pause in");
  if (!debug && (system ?? port) !== undefined) throw new UsageError("--system and --port are for --debug");
  if (history === true && entity === undefined)
    throw new UsageError("--history needs a path, such as Health.hp, or --entity");
  if (history === undefined && entity !== undefined)
    throw new UsageError("--entity chooses whose writes --history lists");
  const chosen: (keyof typeof QUESTIONS)[] = [];
  if (at !== undefined) chosen.push(debug ? "--debug" : "--at");
  if (history !== undefined) chosen.push("--history");
  if (profile) chosen.push("--profile");
  const [question, other] = chosen;
  if (other) throw new UsageError(`${question} and ${other} are two questions; ask one at a time`);
  if (history === undefined && !profile && (from ?? to) !== undefined)
    throw new UsageError("--from and --to choose the ticks for --history or --profile");
  if (flags.cpuprofile !== undefined) checkOutput(flags.cpuprofile, CPU_PROFILE);
  return question;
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
