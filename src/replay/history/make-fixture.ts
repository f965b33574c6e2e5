/** Adds to a replay what only a fixture needs, by playing it again: fingerprints, entity descriptions and a summary. */
import type { Game, Json, JsonObject } from "../../core/index.ts";
import { expectGame, type SimReader } from "../../core/internal.ts";
import { attempt, messageOf, toPortable } from "../../values/internal.ts";
import { shorten } from "../display/shorten-pair.ts";
import type { Summary } from "../file/fingerprints.ts";
import type { Replay } from "../file/replay.ts";
import { migrateReplay } from "../playback/migrate-replay.ts";
import { entityPathsOf } from "./entity-numbers.ts";
import { type FieldRecord, marksOf } from "./field-history.ts";
import { fingerprintsOf } from "./fingerprints-of.ts";
import { isOfNames } from "./lives.ts";
import { describeReferences } from "./references.ts";
import { RunHistory } from "./run-history.ts";

const SHOWN_CHARACTERS = 40;

/** Throws if the replay does not fit the game. The replay must reproduce, or what is added is of another run. */
export function makeFixture(game: Game, recorded: Replay): Replay {
  expectGame(game);
  const plain = migrateReplay(game, recorded);
  const references = describeReferences(game, plain);
  const { references: _, ...rest } = plain;
  const replay = { ...rest, ...(references && { references }) };
  let diagnostics: Summary["diagnostics"] = {};
  const history = new RunHistory(game, replay).play((sim) => {
    diagnostics = diagnosticsOf(sim);
  });
  const fingerprints = fingerprintsOf(history, entityPathsOf(game, replay, history.events), replay);
  const records = fingerprints.fields.map(([path]) => history.fields.records.get(path) as FieldRecord);
  const summary = {
    events: Object.fromEntries(fingerprints.events.map(([type, count]) => [type, count])),
    diagnostics,
    fields: Object.fromEntries(
      records.flatMap((record) => (isWorthALine(record) ? [[record.path, lineOf(record)]] : [])),
    ),
  };
  return { ...replay, summary, expected: { ...replay.expected, fingerprints } };
}

function diagnosticsOf(sim: SimReader): Summary["diagnostics"] {
  const read = attempt(() => toPortable(sim.diagnostics()) as JsonObject);
  return read.ok ? read.value : { "(not read)": messageOf(read.error) };
}

function isWorthALine({ path, role, first, changes }: FieldRecord): boolean {
  if (isOfNames(path)) return false;
  if (role === "level") return first !== undefined;
  return role !== "external" && (changes > 0 || !path.startsWith("time."));
}

/** It ends in a few digits of the print, so that the line changes whenever the history does. */
function lineOf(record: FieldRecord): string {
  const { role, marks, changes, last } = record;
  const tag = ` #${marksOf(record).slice(-4)}`;
  if (role === "component") return `on ${last.length} at the end${tag}`;
  if (role === "level") return `${last.length > 0 ? "ends there" : "passes through"}${tag}`;
  const changed = `${changes} ${changes === 1 ? "change" : "changes"}`;
  if (role === "reference" || last.length === 0) return changed + tag;
  if (marks.has(undefined) || last.length === 1)
    return changes === 0 ? shown(last[0]) + tag : `ends at ${shown(last[0])}, ${changed}${tag}`;
  if (!last.every((value) => typeof value === "number")) return changed + tag;
  // In a fixed order, as a sum of fractions depends on it.
  const total = last.toSorted((a, b) => a - b).reduce((a, b) => a + b);
  return `ends at ${shown(total)} in all, ${changed}${tag}`;
}

function shown(value: Json): string {
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  const text = typeof value === "string" ? value : JSON.stringify(toPortable(value));
  return shorten(text, SHOWN_CHARACTERS + "…".length);
}
