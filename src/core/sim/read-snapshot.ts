/** Builds a new sim from untrusted data, or fails with the place that is wrong. It never touches a running sim. */

import {
  attempt,
  expectArray,
  expectObject,
  fail,
  failingAt,
  fromPortable,
  type JsonObject,
  messageOf,
  pathTo,
  show,
} from "../../values/internal.ts";
import { completeConfig } from "../game/config.ts";
import { expectSavable } from "../game/external.ts";
import type { Game } from "../game/game.ts";
import { checkLevel } from "../game/levels.ts";
import type { CheckedAction } from "../kernel/action.ts";
import { checkAction } from "../kernel/check-action.ts";
import { readClocks } from "../kernel/clock-state.ts";
import { checkOutcome } from "../kernel/outcome.ts";
import { State } from "../kernel/state.ts";
import { checkHeader, checkSnapshot } from "../snapshot/check-snapshot.ts";
import { migrate } from "../snapshot/migrate.ts";
import { disposingOnFailure } from "./disposing.ts";
import { Simulation } from "./simulation.ts";
import { checkMissingEntities, checkMissingResources } from "./skipped-setup.ts";

/** Refuses a newer version even if it fits: a field may mean something else there, and saving again would spoil it. */
export function readSnapshot(game: Game, data: unknown): Simulation {
  const version = versionOf(game, expectObject(data, "a snapshot"));
  if (version > game.version) {
    fail(
      "bad-snapshot",
      `the save is from version ${version} of the game, and this is version ${game.version}; update the game to load it`,
    );
  }
  return readAnyVersion(game, data);
}

function missingStep({ migrations, version }: Game, from: number): string {
  const hasRun = [...migrations.keys()].some((to) => to > from);
  return hasRun ? "" : `, and none ran; a migration's key is the version that it upgrades to, such as ${version}`;
}

/** An older snapshot is migrated, and a newer one is taken as it is. */
export function readAnyVersion(game: Game, data: unknown): Simulation {
  const snapshot = expectObject(data, "a snapshot");
  const version = versionOf(game, snapshot);
  const migrated = migrate(game, snapshot, version);
  if (version === game.version) return readState(game, migrated, false);
  const state = attempt(() => readState(game, migrated, version < game.version));
  if (state.ok) return state.value;
  const fix =
    version < game.version ? `its migrations must make it fit${missingStep(game, version)}` : "it needs the newer code";
  const versions = `The state is from version ${version} of the game, and this is version ${game.version}`;
  return fail("bad-snapshot", `${messageOf(state.error)}. ${versions}: ${fix}`, { cause: state.error });
}

function readState(game: Game, data: Record<string, unknown>, isOlder: boolean): Simulation {
  expectSavable(game, "load");
  if (data.tickRate !== game.tickRate) {
    fail("bad-snapshot", `the snapshot has tick rate ${show(data.tickRate)}, and the game has ${game.tickRate}`);
  }
  const snapshot = checkSnapshot(data);
  const { tick, parts = {}, saved = {} } = snapshot;
  const state = new State(game, snapshot.seed + 0, {
    config: completeConfig(game, fromPortable(snapshot.config, "config"), []),
    level: snapshot.level === null ? null : checkLevel(game, snapshot.level),
    outcome: snapshot.outcome && checkOutcome(snapshot.outcome, "outcome"),
    clocks: readClocks(game, fromPortable(snapshot.clocks ?? {}, "clocks"), tick),
  });
  state.tick = tick + 0;
  for (const [path, draws] of Object.entries(snapshot.rng)) state.streams.at(path).draws = draws + 0;
  state.controls.restore(readActions(game, snapshot.held, "held"), readActions(game, snapshot.pending, "pending"));
  const partNames = game.parts.flatMap(({ name }) => name ?? []);
  expectObject(parts, "parts", partNames);
  for (const declared of game.parts) {
    const { name } = declared;
    const fields = name ? expectObject(parts[name], pathTo("parts", name)) : data;
    state.part(declared).load(fields as JsonObject, name && saved[name]);
  }
  checkMissingResources(state, snapshot.resources);
  checkMissingEntities(state, snapshot, isOlder);
  const sim = new Simulation(state);
  return disposingOnFailure(sim, () => {
    for (const part of sim.externals.parts) part.observe();
    return sim;
  });
}

/** Checks an action in its portable spelling against the game, and puts `place` before any complaint. */
export function readAction(game: Game, action: unknown, place: string): CheckedAction {
  return failingAt(place, "bad-value", () => {
    const given = expectObject(action, "an action");
    const real = "payload" in given ? { ...given, payload: fromPortable(given.payload, "payload") } : given;
    return checkAction(game, real);
  });
}

/** Checks that this is a snapshot of the game, and returns the version of the game that made it. */
function versionOf(game: Game, snapshot: Record<string, unknown>): number {
  const { id, version } = checkHeader(snapshot);
  return id === game.id
    ? version
    : fail("bad-snapshot", `the snapshot is of the game ${show(id)}, not ${show(game.id)}`);
}

function readActions(game: Game, actions: unknown, place: string): CheckedAction[] {
  return Array.from(expectArray(actions, place), (action, index) => readAction(game, action, `${place}[${index}]`));
}
