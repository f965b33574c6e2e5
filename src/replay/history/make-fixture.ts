/** Adds to a replay what only a fixture needs, by playing it again: what it proves, fingerprints, entity descriptions and a summary. */
import type { Game, JsonObject } from "../../core/index.ts";
import { expectGame, type SimReader } from "../../core/internal.ts";
import { attempt, messageOf, toPortable } from "../../values/internal.ts";
import { usualClaims } from "../claims/claims.ts";
import type { Summary } from "../file/fingerprints.ts";
import type { Replay } from "../file/replay.ts";
import { RuleWatch } from "../observed/rule-watch.ts";
import { migrateReplay } from "../playback/migrate-replay.ts";
import { entityPathsOf } from "./entity-numbers.ts";
import { type FieldRecord, levelPath } from "./field-history.ts";
import { fingerprintsOf } from "./fingerprints-of.ts";
import { describeReferences } from "./references.ts";
import { RunHistory } from "./run-history.ts";

/** Throws if the replay does not fit the game. The replay must reproduce, or what is added is of another run. */
export function makeFixture(game: Game, recorded: Replay): Replay {
  expectGame(game);
  const plain = migrateReplay(game, recorded);
  const references = describeReferences(game, plain);
  const { references: _, ...rest } = plain;
  const replay = { ...rest, ...(references && { references }) };
  let diagnostics: Summary["diagnostics"] = {};
  const history = new RunHistory(game, replay);
  const watch = new RuleWatch();
  watch.follow(history.playback.sim);
  history.play((sim) => {
    diagnostics = diagnosticsOf(sim);
  });
  const fingerprints = fingerprintsOf(history, entityPathsOf(game, replay, history.events), replay);
  const records = [...history.fields.records.values()];
  const summary = {
    events: Object.fromEntries(fingerprints.events.map(([type, count]) => [type, count])),
    diagnostics,
    values: Object.fromEntries(records.flatMap(singleValueOf)),
  };
  const levels = [...game.levels.keys()].filter(
    (name) => history.fields.records.get(levelPath(name))?.first !== undefined,
  );
  const proves = replay.proves ?? usualClaims(replay, levels);
  return { ...replay, proves, summary, expected: { ...replay.expected, fingerprints, observed: watch.findings() } };
}

function diagnosticsOf(sim: SimReader): Summary["diagnostics"] {
  const read = attempt(() => toPortable(sim.diagnostics()) as JsonObject);
  return read.ok ? read.value : { "(not read)": messageOf(read.error) };
}

/** A number that exists once and has changed, such as a score. */
function singleValueOf({ path, role, changes, last: value }: FieldRecord): [string, number][] {
  const isSingle = (role === "once" || role === "key") && !path.startsWith("time.");
  return isSingle && changes > 0 && Number.isFinite(value) ? [[path, Number((value as number).toPrecision(6))]] : [];
}
