/** A save as a fixture: it must load through the migrations, and run on with no crash and no broken invariant. */
import type { Game, Outcome, Snapshot } from "../../src/core/index.ts";
import { type Probe, restoreSim, type Simulation } from "../../src/core/internal.ts";
import { Playback, type PlaybackFault } from "../../src/replay/internal.ts";
import { type Refusal, refusal } from "../host/terminal/refusal.ts";

export const RUN_ON_SECONDS = 5;

export interface SaveResult {
  readonly kind: "save";
  readonly file: string;
  readonly ok: boolean;
  readonly status: "passed" | "broken" | "crashed";
  /** The game's version in the save, and today. */
  readonly version: { readonly saved: number; readonly current: number };
  readonly firstTick: number;
  /** How many ticks it ran on, with no new input. */
  readonly ranOn: number;
  readonly outcome: Outcome | null;
  readonly faults: readonly PlaybackFault[];
}

export function isSaveResult(result: object): result is SaveResult {
  return "kind" in result && result.kind === "save";
}

export function verifySave(
  file: string,
  game: Game,
  save: Snapshot,
  probes: readonly Probe[] = [],
): SaveResult | Refusal {
  const loaded = restoreSim(game, save);
  if (!loaded.ok) {
    // The error of a save from another version has advice of its own.
    const advice = save.game.version === game.version ? `. ${migrationAdvice(game)}` : "";
    return { ...refusal(file, loaded.error), error: `the save does not load: ${loaded.error.message}${advice}` };
  }
  const sim = loaded.value as Simulation;
  const firstTick = sim.tick;
  const idle = { firstTick, lastTick: firstTick + RUN_ON_SECONDS * game.tickRate, begin: () => sim, feed() {} };
  const { error, faults, tick } = new Playback(idle, { sim, probes, lookFor: ["invariant"] }).finish();
  return {
    kind: "save",
    file,
    ok: faults.length === 0,
    status: error ? "crashed" : faults.length > 0 ? "broken" : "passed",
    version: { saved: save.game.version, current: game.version },
    firstTick,
    ranOn: tick - firstTick,
    outcome: error ? null : sim.outcome,
    faults,
  };
}

function migrationAdvice({ version }: Game): string {
  return `If the state has changed shape since, raise the game's version to ${version + 1}, and give it a migration with that key`;
}
