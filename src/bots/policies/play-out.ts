/** The runner: it asks a policy, refuses an illegal answer, and commits the rest to the real sim, checking every tick. */
import stringify from "fast-json-stable-stringify";
import type { Game, Sim } from "../../core/index.ts";
import {
  BASELINE,
  createRng,
  hashText,
  internalsOf,
  low32,
  type SimReader,
  type Simulation,
} from "../../core/internal.ts";
import { crashOf, HealthWatch, type PlaybackFault, systemFailureOf } from "../../replay/internal.ts";
import { expectInteger, expectObject, fail } from "../../values/internal.ts";
import { botOf, type Choice, choicesOf, give } from "./choices.ts";
import type { Planner } from "./clairvoyant.ts";
import { type Policy, playPolicy } from "./play-policy.ts";
import { type BotPolicy, turnsFor } from "./turn.ts";

export const DEFAULT_MAX_DECISIONS = 2000;

export interface PlayOutOptions {
  /** With the level, the sim's seed and `cohort`, it fixes the policy's stream. Default 0. */
  readonly agentSeed?: number;
  /** Only a name: the sim already has its config. Default `"baseline"`. */
  readonly cohort?: string;
  /** Default 2,000. */
  readonly maxDecisions?: number;
}

export interface PlayOut {
  /** `capped` is out of decisions or of search budget, and says nothing about the game. A broken invariant is a crash. */
  readonly result: "win" | "loss" | "capped" | "crash";
  /** Every loss and every crash has one of each. For a crash they are what went wrong, and in which system. */
  readonly cause?: string;
  readonly phase?: string;
  readonly tick: number;
  readonly decisions: number;
  readonly turns: number;
}

type PlayOutResult = Pick<PlayOut, "result" | "cause" | "phase">;

/** Plays `sim` on from where it is, so a recorder on it gets the whole run. */
export function playOut<G extends Game>(
  sim: Sim<G>,
  policy: BotPolicy | Planner,
  options: PlayOutOptions = {},
): PlayOut {
  expectObject(options, "the options of playOut", ["agentSeed", "cohort", "maxDecisions"]);
  const real = internalsOf(sim);
  const bot = botOf(real.game);
  const maxDecisions = expectInteger(options.maxDecisions ?? DEFAULT_MAX_DECISIONS, "maxDecisions", 0);
  const plan = "plan" in policy && !real.outcome ? policy.plan(real, maxDecisions) : undefined;
  const decide = "begin" in policy ? deciderOf(real, policy, options) : (made: number) => plan?.choices[made];
  let decisions = 0;
  let crash = brokenIn(real);
  while (!crash && !real.outcome && decisions < maxDecisions) {
    const choice = decide(decisions);
    if (!choice) break;
    decisions++;
    give(real, choice);
    for (let left = bot.decisionTicks; left > 0 && !crash && !real.outcome; left--)
      crash = crashIn(() => real.step()) ?? brokenIn(real);
  }
  const ending = crash ?? (plan?.isConclusive === false ? { result: "capped" } : endingOf(real));
  const turns = bot.turns && !real.crash ? bot.turns(real.readContext) : decisions;
  return { ...ending, tick: real.crash?.tick ?? real.tick, decisions, turns };
}

/** Judges the run of a policy that acts on every tick, which is then its decision and its turn. A fault does not end it. */
export function playOutEachTick(sim: Simulation, policy: Policy, maxTicks: number): PlayOut {
  const firstTick = sim.tick;
  let broken: PlayOutResult | undefined;
  const checking: Policy = (context) => {
    broken ??= brokenIn(sim);
    return policy(context);
  };
  const crash = crashIn(() => playPolicy(sim, checking, maxTicks));
  const tick = sim.crash?.tick ?? sim.tick;
  const ending = broken ?? crash ?? brokenIn(sim) ?? endingOf(sim);
  return { ...ending, tick, decisions: tick - firstTick, turns: tick - firstTick };
}

function deciderOf(
  real: Simulation,
  policy: BotPolicy,
  { agentSeed = 0, cohort = BASELINE }: PlayOutOptions,
): () => Choice {
  const rng = createRng(
    low32(hashText(JSON.stringify([expectInteger(agentSeed, "agentSeed", 0), real.level, real.seed, cohort]))),
  );
  const takeTurn = turnsFor(real, rng, policy.begin());
  return () => {
    const choices = choicesOf(real);
    if (choices.length === 1) return choices[0];
    const choice = takeTurn(choices);
    const legal = choices.includes(choice) ? choice : choices.find((other) => stringify(other) === stringify(choice));
    return (
      legal ??
      fail("bad-call", `the policy ${policy.name} chose ${stringify(choice)} at tick ${real.tick}, which is not legal`)
    );
  };
}

export function crashIn(play: () => void): PlayOutResult | undefined {
  const error = systemFailureOf(play);
  return error && resultOfFault({ kind: "crash", ...crashOf(error) });
}

function brokenIn(sim: SimReader): PlayOutResult | undefined {
  const health = new HealthWatch();
  health.check(sim);
  const fault = health.faults.at(0);
  return fault && resultOfFault(fault);
}

export function resultOfFault(fault: PlaybackFault): PlayOutResult {
  if (fault.kind === "crash") return { result: "crash", cause: fault.message, phase: fault.system };
  // Without the keys within the field, so that a sweep counts one fault as one cause.
  if (fault.kind === "nan")
    return { result: "crash", cause: `${fault.path.split(/[.[]/, 2).join(".")} holds a NaN`, phase: "NaN" };
  return { result: "crash", cause: `the invariant "${fault.name}" is broken`, phase: "invariants" };
}

function endingOf({ outcome }: SimReader): PlayOutResult {
  if (!outcome) return { result: "capped" };
  if (outcome.result === "win") return { result: "win" };
  return {
    result: "loss",
    cause: outcome.cause ?? (outcome.result === "loss" ? "(no cause)" : outcome.result),
    phase: outcome.phase ?? "(no phase)",
  };
}
