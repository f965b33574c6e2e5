/** In a fresh process: inputs that still prove what a fixture proves. They are the old ones, its policy's, or a search's. */

import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Exploration, exploreLate } from "../../src/bots/internal.ts";
import type { Game, Outcome } from "../../src/core/index.ts";
import { type Replay, type ReplayInputs, record } from "../../src/replay/index.ts";
import {
  checkInputs,
  endTickOf,
  findReferences,
  firstTickOf,
  type Goal,
  goalOf,
  type JudgedRun,
  judgeRun,
  lastTickOf,
  migrateReplay,
  overridesIn,
  type PlaybackFault,
  parseClaim,
  usualEndOf,
} from "../../src/replay/internal.ts";
import { attempt, fail, messageOf, unlessThrows, unwrap } from "../../src/values/internal.ts";
import { isBuiltIn, isOfProject, type NamedPolicy, settingsOf } from "../host/policies/named-policy.ts";
import { playNamed } from "../host/policies/play-named.ts";
import { THIS_ENGINE } from "../host/project/this-engine.ts";
import { defineTask, isPage, type LoadableSubject } from "../host/runner/task.ts";
import { messageWithPlace } from "../host/terminal/stack.ts";
import type { Watched } from "../host/ways/watch-ways.ts";

/** The policy may have this share of the time, and the search gets the rest. */
const SHARE_OF_TIME = 0.5;
/** A run to an ending may take this many times as long as it did, and a minute more. */
const MOST_TIMES_AS_LONG = 3;

export interface KeepRequest {
  readonly replay: Replay;
  /** The user's own word, in place of the file's policy. */
  readonly typed?: Replay["policy"];
  /** How many ticks past its inputs the run reaches its ending. */
  readonly playedOn?: number;
  readonly claims: readonly string[];
  /** The claims about code that were found. One that was not never holds. */
  readonly watched?: readonly Watched[];
  /** The claims that may be lost. They stay if they still hold. */
  readonly mayLose: readonly string[];
  /** Types of event that it must reach as well. */
  readonly events: readonly string[];
  /** For the policy and the search together. With none, only the old inputs are tried. */
  readonly seconds: number;
  readonly root: string;
}

export type KeptBy =
  | { readonly by: "inputs" }
  | { readonly by: "policy"; readonly policy: string }
  /** The first `keptTicks` are those of the old inputs, or else of `policy`. */
  | { readonly by: "exploring"; readonly keptTicks: number; readonly policy?: string };

export interface Loss {
  /** What the old inputs no longer prove or reach. */
  readonly claims: readonly string[];
  readonly events: readonly string[];
  /** Why the fixture's policy was of no use, if it has one. */
  readonly policy?: string;
  readonly search?: {
    readonly ticks: number;
    /** Of those claims and events: the ones that no run of the search had, even alone. */
    readonly neverMet: readonly string[];
    readonly furthest?: { readonly tick: number; readonly level?: string };
    readonly outcomes: readonly Outcome[];
    readonly faults: readonly PlaybackFault[];
  };
}

export type KeepReply =
  | { readonly inputs: ReplayInputs; readonly proves: readonly string[]; readonly kept: KeptBy; readonly loss?: never }
  | { readonly loss: Loss };

export default defineTask(import.meta.url, keep, ({ replay, seconds }) => (seconds > 0 ? Infinity : replay.length));

async function keep(request: KeepRequest, { module, load }: LoadableSubject): Promise<KeepReply> {
  const { replay, claims, watched = [], mayLose, events, seconds } = request;
  const began = performance.now();
  const spent = (): number => (performance.now() - began) / (1000 * seconds);
  const watching = watched.length > 0 ? (await import("../host/ways/watch-ways.ts")).watchCode(watched) : undefined;
  const plain = await load();
  // Only what judges a run sees the events that stand for code.
  const game = watching?.(plain) ?? plain;
  const [first, oldEndTick] = [firstTickOf(replay), endTickOf(replay)];
  const needed = claims.filter((claim) => !mayLose.includes(claim));
  const names = [...needed, ...events];
  const goals = [
    ...needed.map((claim) => goalOf(game, claim, first)),
    ...events.map(
      (type): Goal =>
        (reached) =>
          reached.events.has(type),
    ),
  ];
  const endsLate: Goal = (_, { tick }) => seconds === 0 || 2 * (tick - first) >= oldEndTick - first;
  // A loss that comes much sooner would leave most of the run's play unchecked.
  if (needed.includes("loss")) goals.push(endsLate);
  const isKept = ({ holds, faults }: JudgedRun): boolean =>
    holds.every(Boolean) && (faults.length === 0 || replay.expected.holdsNaN === true);
  function reply(inputs: ReplayInputs, kept: KeptBy): KeepReply {
    const claimed = claims.map((claim) => goalOf(game, claim, first));
    const { holds, reached, inputs: cut } = judgeRun(game, inputs, claimed);
    const held = claims.filter((_, index) => holds[index]);
    const usual = held.length < claims.length ? usualEndOf(reached, cut.length) : [];
    const recordedOn = kept.by === "inputs" ? cut.recordedOn : THIS_ENGINE;
    return { inputs: { ...cut, recordedOn }, proves: [...new Set([...usual, ...held])], kept };
  }

  const { inputs: oldInputs, isWhole } = oldInputsOf(plain, request);
  const old = judgeRun(game, oldInputs, goals);
  if (isWhole && old.holds.every(Boolean)) return reply(old.inputs, { by: "inputs" });
  const unmet = names.filter((_, index) => !old.holds[index]);
  const loss = {
    claims: needed.filter((claim) => unmet.includes(claim)),
    events: events.filter((type) => unmet.includes(type)),
  };
  if (seconds === 0) return { loss };

  const again = await playAgainBy(plain, request, old.inputs, spent);
  const byPolicy = again?.inputs && judgeRun(game, again.inputs, goals);
  const named = request.typed ?? replay.policy;
  const policy = named?.name as string;
  if (byPolicy && isKept(byPolicy)) return reply(byPolicy.inputs, { by: "policy", policy });

  const whyNot = again && `${policy} ${again.problem ?? "did not get there either"}`;
  if (isPage(module)) return { loss: { ...loss, policy: whyNot } };

  const base = byPolicy && byPolicy.faults.length === 0 && isFurther(byPolicy, old) ? byPolicy : old;
  const hasToLast = needed.some((claim) => parseClaim(claim).kind === "lasts");
  const searched: Game = hasToLast ? { ...game, progress: ({ time }) => time.tick } : game;
  const everMet = new Set<number>();
  const noting = goals.map(
    (goal, index): Goal =>
      (reached, sim) =>
        goal(reached, sim) && everMet.add(index).size > 0,
  );
  const seed = named?.name === "explore" && !again ? settingsOf(named).agentSeed : undefined;
  const explored = exploreLate(searched, base.inputs, { goals: noting, oldEndTick, spent, seed });
  if (explored.found) {
    const keptTicks = sharedTicks(base.inputs, explored.found);
    return reply(explored.found, { by: "exploring", keptTicks, ...(base !== old && { policy }) });
  }
  const neverMet = names.filter((_, index) => !everMet.has(index));
  return { loss: { ...loss, policy: whyNot, search: { ...summaryOf(explored), neverMet } } };
}

/** With today's names and entity numbers. They stop short where they name an entity that is no longer there. */
function oldInputsOf(game: Game, { replay, playedOn }: KeepRequest): { inputs: ReplayInputs; isWhole: boolean } {
  const { inputs: found, lost } = findReferences(game, replay);
  let inputs: ReplayInputs = migrateReplay(game, found);
  if (inputs.hasWholeConfig && !inputs.start) inputs = { ...inputs, config: overridesIn(game, inputs.config) };
  if (lost) {
    const actions = inputs.actions.filter(({ tick }) => tick < lost.tick);
    inputs = { ...inputs, actions, length: lost.tick - firstTickOf(inputs), crash: null };
  } else if (playedOn !== undefined) inputs = { ...inputs, length: inputs.length + playedOn, crash: null };
  return { inputs, isWhole: !lost };
}

function isFurther(a: JudgedRun, b: JudgedRun): boolean {
  const [left, right] = [a, b].map(({ holds, reached }) => holds.filter(Boolean).length + reached.events.size / 1000);
  return left > right || (left === right && a.inputs.length >= b.inputs.length);
}

/** How many ticks the two runs have in common, from their start. */
function sharedTicks(a: ReplayInputs, b: ReplayInputs): number {
  const index = b.actions.findIndex((action, at) => !Bun.deepEquals(action, a.actions[at]));
  const at = index < 0 ? b.actions.length : index;
  const ticks = [a, b].flatMap((run) => [run.actions[at]?.tick ?? Number.POSITIVE_INFINITY, lastTickOf(run)]);
  return Math.min(...ticks) - firstTickOf(a);
}

function summaryOf({ ticks, furthest, reached, failures }: Exploration): Omit<NonNullable<Loss["search"]>, "neverMet"> {
  return {
    ticks,
    furthest: furthest && { tick: furthest.tick, level: furthest.levels.at(-1) },
    outcomes: reached.outcomes,
    faults: failures.map(({ fault }) => fault),
  };
}

interface PlayedAgain {
  readonly inputs?: ReplayInputs;
  /** Why there are none, as words that follow the policy's name. */
  readonly problem?: string;
}

/**
 * Lets a fixture's policy play its run anew. A file may come from anyone, so its word is checked.
 * Gives nothing if there is no policy but the search itself. `start` has the run's beginning, in today's terms.
 */
async function playAgainBy(
  game: Game,
  { replay, typed, root }: KeepRequest,
  start: ReplayInputs,
  spent: () => number,
): Promise<PlayedAgain | undefined> {
  const { length, expected } = replay;
  const policy = typed ?? replay.policy;
  const problem = policy && !typed ? whyNotToRun(policy, root) : undefined;
  if (problem) return { problem };
  if (!policy || policy.name === "explore") return undefined;
  const isLate = (): boolean => spent() > SHARE_OF_TIME;
  const timer = { enter: (): unknown => isLate() && fail("bad-call", "the time is up") };
  const sim = unwrap(checkInputs({ ...game, probes: [...game.probes, timer] }, start)).begin();
  try {
    const recorder = record(sim);
    await playNamed(sim, policy, root, expected.outcome ? MOST_TIMES_AS_LONG * length + 60 * game.tickRate : length);
    const { actions, length: played, crash } = recorder.finish();
    return isLate() ? { problem: "ran out of time" } : { inputs: { ...start, actions, length: played, crash } };
  } catch (error) {
    if (typed && !isLate()) throw error;
    return { problem: isLate() ? "ran out of time" : `could not play: ${messageWithPlace(error)}` };
  } finally {
    sim.dispose();
  }
}

/** To import a file is to run it, so a module must be the project's own, and look like a policy. */
function whyNotToRun(policy: NamedPolicy, root: string): string | undefined {
  const settings = attempt(() => settingsOf(policy));
  if (!settings.ok) return `was not run: ${messageOf(settings.error)}`;
  if (isBuiltIn(policy.name)) return undefined;
  const file = resolve(root, policy.name);
  if (!isOfProject(policy, root)) return "was not run, as it is outside the project";
  if (!existsSync(file)) return "is gone";
  const exported = unlessThrows(() => new Bun.Transpiler({ loader: "ts" }).scan(readFileSync(file)).exports);
  return exported?.includes("default") ? undefined : "was not run, as it has no default export";
}
