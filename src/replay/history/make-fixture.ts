/** Adds to a replay what only a fixture needs, by playing it again: fingerprints, entity descriptions and a summary. */
import type { Game, Json, JsonObject } from "../../core/index.ts";
import {
  attempt,
  compareText,
  expectGame,
  messageOf,
  type Probe,
  type Simulation,
  toPortable,
} from "../../core/internal.ts";
import type { Fingerprints, Summary } from "../file/fingerprints.ts";
import type { Replay } from "../file/replay.ts";
import { migrateReplay } from "../playback/migrate-replay.ts";
import { entityPathsOf } from "./entity-numbers.ts";
import { type FieldRecord, marksOf } from "./field-history.ts";
import { livesPrint } from "./lives.ts";
import { hexOf } from "./print.ts";
import { describeReferences } from "./references.ts";
import { RunHistory } from "./run-history.ts";

const SHOWN_CHARACTERS = 40;

/** Throws if the replay does not fit the game. The replay must reproduce, or what is added is of another run. */
export function makeFixture(game: Game, replay: Replay): Replay {
  return makeFixtureUnder([], expectGame(game), replay);
}

export function makeFixtureUnder(probes: readonly Probe[], game: Game, recorded: Replay): Replay {
  const plain = migrateReplay(game, recorded);
  const references = describeReferences(game, plain, probes);
  const { references: _, ...rest } = plain;
  const replay = { ...rest, ...(references && { references }) };
  let diagnostics: Summary["diagnostics"] = {};
  const history = new RunHistory(game, replay, probes).play((sim) => {
    diagnostics = diagnosticsOf(sim);
  });
  const paths = entityPathsOf(game, replay, history.events, probes);
  const [events, unnumbered] = [history.eventHistory(), history.eventHistory(paths)];
  const records = [...history.fields.records.values()].sort((a, b) => compareText(a.path, b.path));
  const fingerprints: Fingerprints = {
    fields: records.map((record) => [record.path, record.role, marksOf(record)]),
    kinds: [...history.fields.lives.kinds]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, kind]) => [[...kind.components], hexOf(livesPrint(kind))]),
    events: events.types.map((type) => {
      const held = paths.get(type);
      const line = [type, events.countOf(type), events.marksOf(type)] as const;
      return held ? [...line, [...held], unnumbered.marksOf(type)] : [...line];
    }),
    together: hexOf(history.together((path) => path, paths)),
  };
  const summary = {
    events: Object.fromEntries(events.types.map((type) => [type, events.countOf(type)])),
    diagnostics,
    fields: Object.fromEntries(
      records.flatMap((record) => (isWorthALine(record) ? [[record.path, lineOf(record)]] : [])),
    ),
  };
  return { ...replay, summary, expected: { ...replay.expected, fingerprints } };
}

function diagnosticsOf(sim: Simulation): Summary["diagnostics"] {
  const read = attempt(() => toPortable(sim.diagnostics()) as JsonObject);
  return read.ok ? read.value : { "(not read)": messageOf(read.error) };
}

function isWorthALine({ path, changes }: FieldRecord): boolean {
  return changes > 0 || !(path === "level" || path.startsWith("time."));
}

/** It ends in a few digits of the print, so that the line changes whenever the history does. */
function lineOf(record: FieldRecord): string {
  const { path, role, marks, changes, last } = record;
  const tag = ` #${marksOf(record).slice(-4)}`;
  if (role === "component") return `on ${last.length} at the end${tag}`;
  const changed = `${changes} ${changes === 1 ? "change" : "changes"}`;
  if (role === "reference" || path === "level" || last.length === 0) return changed + tag;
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
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
}
