/** Makes a win of a run that no longer wins: its input is kept up to as late a tick as possible, and a bot plays the rest. */
import type { Game } from "../../core/index.ts";
import { disposingAfter, expectSavable, type Simulation } from "../../core/internal.ts";
import { type RecordOptions, type Replay, type ReplayInputs, record } from "../../replay/index.ts";
import { type CheckedInputs, checkInputs, handOver, migrateReplay, Playback, upTo } from "../../replay/internal.ts";
import { unwrap } from "../../values/internal.ts";
import { type BotPolicyName, builtInPolicy, type PolicySettings } from "./built-in.ts";
import { botOf } from "./choices.ts";
import { playOut } from "./play-out.ts";

/** Tried in this order at each cut, each with the next agent seed. */
const FINISHERS: readonly BotPolicyName[] = ["honest", "honest", "honest", "clairvoyant"];
/** How often the gap between a cut that wins and a later one that does not is halved. */
const REFINEMENTS = 4;

export interface Repair {
  readonly replay: Replay;
  readonly keptTicks: number;
  /** How many poses came after the cut. */
  readonly droppedPoses: number;
  readonly policy: BotPolicyName;
}

/** The step back doubles, so the number of play-outs grows with the logarithm of the length. Throws if the input crashes the game. */
export function repairReplay(
  game: Game,
  recorded: ReplayInputs,
  settings: PolicySettings,
  options: RecordOptions = {},
): Repair | undefined {
  const { decisionTicks } = botOf(game);
  expectSavable(game, "let a bot repair a run");
  const inputs = migrateReplay(game, recorded);
  const checked = unwrap(checkInputs(game, inputs));
  function finishAfter(keptTicks: number): Repair | undefined {
    const won = disposingAfter(checked.begin(), (sim) => finish(sim, checked, keptTicks, settings, options));
    const dropped = inputs.actions.filter(({ type, tick }) => type === "pose" && tick > checked.firstTick + keptTicks);
    return won && { ...won, keptTicks, droppedPoses: dropped.length };
  }
  let tooLate = playableTicks(checked);
  let best = finishAfter(tooLate);
  for (let step = decisionTicks; !best && tooLate > 0; step *= 2) {
    const cut = Math.max(tooLate - step, 0);
    best = finishAfter(cut);
    if (!best) tooLate = cut;
  }
  for (let left = REFINEMENTS; best && left > 0 && tooLate - best.keptTicks > decisionTicks; left--) {
    const cut = Math.floor((best.keptTicks + tooLate) / 2);
    const better = finishAfter(cut);
    if (better) best = better;
    else tooLate = cut;
  }
  return best;
}

/** How many ticks of the input can be played with the run still going. */
function playableTicks(checked: CheckedInputs): number {
  const { sim } = new Playback(upTo(checked, checked.lastTick)).finish().orThrow();
  return Math.max(sim.tick - checked.firstTick - (sim.outcome ? 1 : 0), 0);
}

function finish(
  sim: Simulation,
  checked: CheckedInputs,
  keptTicks: number,
  settings: PolicySettings,
  options: RecordOptions,
): Pick<Repair, "replay" | "policy"> | undefined {
  const recorder = record(sim, options);
  // The poses at the cut stay, so that even a cut at the first tick keeps the scene that they arranged.
  new Playback(upTo(checked, checked.firstTick + keptTicks), { sim }).playTo().orThrow();
  handOver(sim);
  const cut = sim.checkpoint();
  const { agentSeed, maxDecisions } = settings;
  for (const [index, policy] of FINISHERS.entries()) {
    if (index > 0) sim.rewind(cut);
    const { result } = playOut(sim, builtInPolicy(policy, settings), { agentSeed: agentSeed + index, maxDecisions });
    if (result === "win") return { replay: recorder.finish(), policy };
  }
  return undefined;
}
