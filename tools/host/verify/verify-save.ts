/**
 * A save as a fixture: it must load through the migrations with nothing lost that `update` has not accepted, and run on
 * with no crash, NaN or broken invariant.
 */
import type { Difference, Game, Outcome, Snapshot } from "../../../src/core/index.ts";
import { disposingAfter, migrate, restoreSim, type Simulation } from "../../../src/core/internal.ts";
import { type CheckedInputs, Playback, type PlaybackFault } from "../../../src/replay/internal.ts";
import { attempt } from "../../../src/values/internal.ts";
import { defineTask } from "../runner/task.ts";
import { type Refusal, refusal } from "../terminal/refusal.ts";
import { changesInLoad } from "./save-changes.ts";
import { missingEntities } from "./save-entities.ts";
import { type Pin, readPin } from "./save-pin.ts";

export const RUN_ON_SECONDS = 5;

export interface SaveResult {
  readonly kind: "save";
  readonly file: string;
  readonly ok: boolean;
  /** `changed` ran on well, but has `changes` or something `missing`. `pinned` is that, once `update` has accepted it. */
  readonly status: "passed" | "changed" | "pinned" | "broken" | "crashed";
  /** The game's version in the save, and today. */
  readonly version: { readonly saved: number; readonly current: number };
  readonly firstTick: number;
  /** How many ticks it ran on, with no new input. */
  readonly ranOn: number;
  readonly outcome: Outcome | null;
  readonly faults: readonly PlaybackFault[];
  /** Whether `changes` are against the save's pin, and not against the save itself. */
  readonly isPinned: boolean;
  /** The values that the load drops or alters. */
  readonly changes: readonly Difference[];
  /** What a new run starts with and the save lacks, but for what its pin accepts. */
  readonly missing: readonly string[];
}

export function isSaveResult(result: object): result is SaveResult {
  return "kind" in result && result.kind === "save";
}

export interface SaveRequest {
  readonly file: string;
  readonly save: Snapshot;
}

/** Verifies one save in a process that runs nothing else. */
export const saveTask = defineTask(import.meta.url, async ({ file, save }: SaveRequest, { load }) =>
  verifySave(file, await load(), save),
);

/** Reads the pin beside `file`, if there is one. */
export function verifySave(file: string, game: Game, save: Snapshot): SaveResult | Refusal {
  return judgeSave(file, game, save).result;
}

/** `pin` is the one with which the save would pass. */
export function judgeSave(
  file: string,
  game: Game,
  save: Snapshot,
): { readonly result: SaveResult | Refusal; readonly pin?: Pin } {
  const pinned = attempt(() => readPin(file, save, game.version));
  if (!pinned.ok) return { result: refusal(file, pinned.error) };
  const loaded = restoreSim(game, save);
  if (!loaded.ok) {
    // The error of a save from another version has advice of its own.
    const advice = save.game.version === game.version ? `. ${migrationAdvice(game)}` : "";
    const error = `the save does not load: ${loaded.error.message}${advice}`;
    return { result: { ...refusal(file, loaded.error), error } };
  }
  const sim = loaded.value as Simulation;
  const opened = sim.reader.snapshot();
  const run = disposingAfter(sim, () => runOn(sim));

  // These run game code, so they come after the run, for which they must not fill a module's variable.
  const migrated = migrate(game, { ...save }, save.game.version) as unknown as Snapshot;
  const { all: without, unexplained } = missingEntities(game, { ...opened, declared: migrated.declared });
  const state = { ...opened, saved: migrated.saved };
  const before = pinned.value?.state ?? (save.game.version < game.version ? save : undefined);
  const changes = before ? changesInLoad(before, migrated, state) : [];
  const missing = pinned.value ? without.filter((line) => !pinned.value?.without.includes(line)) : unexplained;
  const hasChanged = changes.length + missing.length > 0;
  const hasCrashed = run.faults.some(({ kind }) => kind === "crash");
  const status = hasCrashed ? "crashed" : run.faults.length > 0 ? "broken" : hasChanged ? "changed" : "passed";
  const version = { saved: save.game.version, current: game.version };
  const isPinned = pinned.value !== undefined;
  return {
    result: { kind: "save", file, ok: status === "passed", status, version, ...run, isPinned, changes, missing },
    pin: { state, without },
  };
}

/** What a loaded save is given as a fixture: a few seconds with no new input. */
export function runOnInputs(sim: Simulation): CheckedInputs {
  return { firstTick: sim.tick, lastTick: sim.tick + RUN_ON_SECONDS * sim.game.tickRate, begin: () => sim, feed() {} };
}

function runOn(sim: Simulation): Pick<SaveResult, "firstTick" | "ranOn" | "outcome" | "faults"> {
  const firstTick = sim.tick;
  const { error, faults, tick } = new Playback(runOnInputs(sim), { sim, health: "exact" }).finish();
  return { firstTick, ranOn: tick - firstTick, outcome: error ? null : sim.outcome, faults };
}

function migrationAdvice({ version }: Game): string {
  return `If the state has changed shape since, raise the game's version to ${version + 1}, and give it a migration with that key`;
}
