/** Prints what `inspect` found. */
import type { Json, JsonObject, Snapshot } from "../../src/core/index.ts";
import { type FieldHolder, holdersOf } from "../../src/core/internal.ts";
import { gridsIn, kindWord } from "../../src/replay/internal.ts";
import { compareText, pathTo } from "../../src/values/internal.ts";
import { packageLines } from "../host/revisions/package-report.ts";
import { eventLines, valueWords } from "../host/terminal/differences.ts";
import { counted, duration, indent, number, outcomeWords, plain, table } from "../host/terminal/words.ts";
import { briefWords, gridLines } from "./collections.ts";
import { debugLines } from "./debug.ts";
import { historyLines } from "./history.ts";
import type { Header, Inspection } from "./inspect-file.ts";
import { profileLines } from "./profile.ts";

const ENTITY_LINES = 50;
const PATH_LINES = 50;
const GRID_PICTURES = 4;
const EVENT_LINES = 20;

/** Each gives its part of the report, or no lines if it was not asked for. */
const SECTIONS: readonly ((inspection: Inspection) => readonly string[])[] = [
  headerLines,
  ({ packages }) => packageLines(packages),
  divergenceLines,
  historyLines,
  profileLines,
  debugLines,
  stateAtLines,
  eventsSoFarLines,
];

export function inspectLines(inspection: Inspection): string[] {
  const sections = SECTIONS.map((linesOf) => linesOf(inspection)).filter((lines) => lines.length > 0);
  return sections.flatMap((lines) => ["", ...lines]).slice(1);
}

function headerLines({ file, kind, header }: Inspection): string[] {
  const { game, tickRate, seed, level, config, firstTick, lastTick, outcome, crash, actions, finalHash, recordedOn } =
    header;
  const ticks = kind === "save" ? number(lastTick) : `${number(firstTick)} to ${number(lastTick)}`;
  const facts = [
    ["game", `${game.id}, version ${game.version}`],
    [
      kind === "save" ? "tick" : "ticks",
      `${ticks} (${duration(lastTick - firstTick, tickRate)} at ${tickRate} a second)`,
    ],
    ["seed", String(seed)],
    ["level", level],
    ["config", fieldWords(config)],
    ["actions", actions === undefined ? null : number(actions)],
    ["outcome", outcomeWords(outcome)],
    ["proves", header.proves?.join(", ")],
    ["policy", header.policy && policyWords(header.policy)],
    ["crash", crash && `${crash.system}, at tick ${number(crash.tick)}: ${crash.message}`],
    ["final hash", finalHash],
    ["recorded on", recordedOn],
    ["build", header.build],
  ].filter((row): row is string[] => Boolean(row[1]));
  return [`${plain(file)} (a ${kind})`, ...indent(table(facts.map((row) => row.map(plain))))];
}

function policyWords({ name, ...settings }: NonNullable<Header["policy"]>): string {
  return Object.keys(settings).length > 0 ? `${name}, with ${fieldWords(settings)}` : name;
}

function divergenceLines({ revision, divergedAt }: Inspection): string[] {
  if (divergedAt === undefined) return [];
  const [code, when] = revision ? [`revision ${revision}`, ""] : ["the current code", " now"];
  return [`note: ${code} leaves the recording at tick ${number(divergedAt)}; below is what it does${when}`];
}

function stateAtLines({ kind, header, revision, state }: Inspection): string[] {
  if (!state) return [];
  const isMigrated = kind === "save" && state.game.version !== header.game.version;
  const migrated = isMigrated ? `, after the migrations to version ${state.game.version}` : "";
  const code = revision ? `, on revision ${revision}` : "";
  return [`state at tick ${number(state.tick)}${code}${migrated}`, ...indent(stateLines(state))];
}

function eventsSoFarLines({ events }: Inspection): string[] {
  return events ? [`${counted(events.length, "event")} so far`, ...indent(eventLines(events.slice(-EVENT_LINES)))] : [];
}

function stateLines(state: Snapshot): string[] {
  const { rng, held } = state;
  const holders = holdersOf(state);
  const entities = holders.filter(({ entity }) => entity !== undefined);
  const groupsOf = ({ fields }: FieldHolder): [string, JsonObject][] => sorted(fields as Record<string, JsonObject>);
  const rows = [
    ...holders
      .filter(({ kind }) => kind === "resource" || kind === "part")
      .flatMap((holder) =>
        groupsOf(holder).map(([name, values]) => [`${kindWord(holder.kind)} ${name}`, fieldWords(values)]),
      ),
    ...Object.entries(rng).map(([path, draws]) => [path ? `rng "${path}"` : "rng (root)", counted(draws, "draw")]),
    ...held.map(({ type, name, ...rest }) => [
      `${type === "press" ? "held" : type} ${name}`,
      fieldWords(rest as JsonObject),
    ]),
    ...entities.slice(0, ENTITY_LINES).map((holder) => [
      `entity ${holder.entity}`,
      groupsOf(holder)
        .map(([name, values]) => `${name}(${fieldWords(values)})`)
        .join(" "),
    ]),
  ];
  const lines = table(rows.map((row) => row.map(plain)));
  const hidden = entities.length - ENTITY_LINES;
  if (hidden > 0) lines.push(`and ${number(hidden)} more entities; --json lists them all`);
  const paths = Object.entries(state.parts ?? {}).flatMap(([name, values]) => nestedIn(values as Json, name));
  if (paths.length > 0)
    lines.push(
      "",
      ...table(paths.slice(0, PATH_LINES).map(([path, value]) => [plain(path), plain(valueWords(value))])),
    );
  if (paths.length > PATH_LINES)
    lines.push(`and ${counted(paths.length - PATH_LINES, "more value")}; --json lists them all`);
  const grids = gridsIn(state).sort((a, b) => b.grid.width * b.grid.height - a.grid.width * a.grid.height);
  for (const grid of grids.slice(0, GRID_PICTURES)) lines.push("", ...gridLines(grid));
  if (grids.length > GRID_PICTURES) lines.push("", `and ${counted(grids.length - GRID_PICTURES, "more grid")}`);
  return lines;
}

/** By path, the values within a part's fields, which its own line only sums up. */
function nestedIn(value: Json, path: string, depth = 0): [string, Json][] {
  if (typeof value !== "object" || value === null || "$" in value) return depth > 1 ? [[path, value]] : [];
  const entries: [string | number, Json][] = Array.isArray(value) ? [...value.entries()] : sorted(value as JsonObject);
  return entries.flatMap(([key, item]) => nestedIn(item, pathTo(path, key), depth + 1));
}

function fieldWords(values: JsonObject): string {
  return sorted(values)
    .map(([name, value]) => `${name}: ${briefWords(value)}`)
    .join(", ");
}

/** A formatter may have reordered a file's keys. */
function sorted<T>(record: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(record).sort(([a], [b]) => compareText(a, b));
}
