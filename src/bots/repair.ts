/** Makes a win of a run that no longer wins: its input is kept up to as late a tick as possible, and a bot plays the rest. */
import type { Game } from "../core/declare/game.ts";
import { unwrap } from "../core/failure.ts";
import { handOver } from "../replay/player.ts";
import { type RecordOptions, record } from "../replay/record.ts";
import type { Replay, ReplayInputs } from "../replay/replay.ts";
import { readScript, type Script } from "../replay/script.ts";
import { builtInPolicy, type PolicyName, type PolicySettings } from "./built-in.ts";
import { playOut } from "./play-out.ts";
import { botOf } from "./seam.ts";

/** Tried in this order at each cut, each with the next agent seed. */
const FINISHERS: readonly PolicyName[] = ["honest", "honest", "honest", "clairvoyant"];
/** How often the gap between a cut that wins and a later one that does not is halved. */
const REFINEMENTS = 4;

export interface Repair {
  readonly replay: Replay;
  readonly keptTicks: number;
  /** How many poses came after the cut. */
  readonly droppedPoses: number;
  readonly policy: PolicyName;
}

/** The step back doubles, so the number of play-outs grows with the logarithm of the length. Throws if the input crashes the game. */
export function repairReplay(
  game: Game,
  inputs: ReplayInputs,
  settings: PolicySettings,
  options: RecordOptions = {},
): Repair | undefined {
  const { decisionTicks } = botOf(game);
  const script = unwrap(readScript(game, inputs));
  function finishAfter(keptTicks: number): Repair | undefined {
    const won = finish(script, keptTicks, settings, options);
    const dropped = inputs.actions.filter(({ type, tick }) => type === "pose" && tick > script.firstTick + keptTicks);
    return won && { ...won, keptTicks, droppedPoses: dropped.length };
  }
  let tooLate = playableTicks(script);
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
function playableTicks(script: Script): number {
  const sim = script.begin();
  while (sim.tick < script.lastTick && !sim.outcome) script.advance(sim);
  return Math.max(sim.tick - script.firstTick - (sim.outcome ? 1 : 0), 0);
}

function finish(
  script: Script,
  keptTicks: number,
  settings: PolicySettings,
  options: RecordOptions,
): Pick<Repair, "replay" | "policy"> | undefined {
  const sim = script.begin();
  const recorder = record(sim, options);
  script.advance(sim, keptTicks);
  // The poses at the cut stay, so that even a cut at the first tick keeps the scene that they arranged.
  script.feed(sim);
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
