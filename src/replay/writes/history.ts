/** Each write to chosen paths, found by playing a replay again. The terminal, the viewer and an agent all ask here. */
import type { Game, Json, JsonObject, Snapshot } from "../../core/index.ts";
import { asGrid, holdersOf, type Probe, type StateReader, type Write, WriteWatch } from "../../core/internal.ts";
import { endingWith, expectInteger, pathTo, refuseWithNearest } from "../../values/internal.ts";
import type { Replay } from "../file/replay.ts";
import { checkRenumbered } from "../history/references.ts";
import { upTo } from "../playback/checked-inputs.ts";
import { ComparedPlayback } from "../playback/compare.ts";
import { type CrashReport, crashReportOf } from "../playback/fault.ts";
import { recordedTrace } from "../playback/trace.ts";

const MAX_START_VALUES = 32;
/** Of a large state, only this many paths are compared with one that is not there. */
const MAX_PATHS = 20_000;

type Subject = ConstructorParameters<typeof WriteWatch>[1][number];

export interface HistoryRequest {
  readonly subjects: readonly Subject[];
  /** Both are included. Default: the whole replay. */
  readonly from?: number;
  readonly to?: number;
  /** Which writes to spell out: the `first` after `skip`, and the `last`. The others are only counted. */
  readonly keep: { readonly skip?: number; readonly first: number; readonly last?: number };
  /** Hears of every write, kept or not. Spelling one out is the dear part. */
  onWrite?(tick: number, spell: () => Write): void;
}

export interface History {
  readonly from: number;
  /** The last tick that ran, if the run ended sooner than was asked for. */
  readonly to: number;
  /** What was there before the first of those ticks, for the first few holders. */
  readonly start: readonly (Pick<Write, "kind" | "entity" | "path"> & { readonly value: Json })[];
  /** In order. A write that leaves a value as it was is none. */
  readonly writes: readonly Write[];
  readonly total: number;
  /** Set if the code leaves the recording at or before `to`. */
  readonly divergedAt?: number;
  readonly crash?: CrashReport;
}

/** It yields after each tick. It fails, with the nearest paths, if a subject is nowhere in those ticks. */
export function* historyInSteps(game: Game, replay: Replay, request: HistoryRequest): Generator<void, History> {
  const { subjects, keep } = request;
  const { skip = 0, first, last = 0 } = keep;
  const inputs = checkRenumbered(game, replay);
  const { firstTick, lastTick, crashTick: end = lastTick } = inputs;
  const to = expectInteger(request.to ?? end, "to", firstTick, end);
  const from = expectInteger(request.from ?? firstTick, "from", firstTick, to);

  const unseen = new Set(subjects);
  const writes: Write[] = [];
  /** A ring of the latest after those. */
  const latest: (() => Write)[] = [];
  let total = 0;
  let tick = from;
  const watch = new WriteWatch(game, subjects, (spell, _, subject) => {
    unseen.delete(subject);
    request.onWrite?.(tick, spell);
    const index = total++ - skip;
    if (index >= first && last > 0) latest[(index - first) % last] = spell;
    else if (index >= 0 && index < first) writes.push(spell());
  });

  let start: History["start"][number][] | undefined;
  function begin(state: StateReader): void {
    if (start) return;
    start = [];
    for (const [spell, place, subject] of watch.values(state)) {
      unseen.delete(subject);
      if (start.length < MAX_START_VALUES) start.push({ ...place, value: spell() });
    }
  }
  const probe: Probe = {
    enter(system, state) {
      if (state.tick < from) return;
      tick = state.tick;
      begin(state);
      watch.enter(system, state);
    },
    leave: () => watch.leave(),
  };

  const run = new ComparedPlayback(to < end ? upTo(inputs, to) : inputs, recordedTrace(replay), { probes: [probe] });
  function* play(): Generator<void, void> {
    for (; !run.done; run.step()) yield;
    watch.leave();
    if (run.hasBegun) begin(run.sim.reader);
  }
  yield* endingWith(() => run.dispose(), play());

  const oldest = latest.length === last ? (total - skip - first) % last : 0;
  writes.push(...[...latest.slice(oldest), ...latest.slice(0, oldest)].map((spell) => spell()));
  const crash = run.error && crashReportOf(run.error);
  const history = { from, to: run.tick, start: start ?? [], writes, total, divergedAt: run.divergedAt, crash };
  if (run.hasBegun) for (const subject of unseen) refuseAbsent(subject, history, run.sim.reader.snapshot());
  return history;
}

/** For a path that the game's declarations allow and its run never has: a stream, a key, an entity. */
function refuseAbsent({ path, entity }: Subject, ticks: { from: number; to: number }, last: Snapshot): never {
  const known: string[] = [];
  function add(prefix: string, here: string, value: Json | undefined): void {
    if (known.length >= MAX_PATHS) return;
    const grid = asGrid(value as Json);
    if (here) known.push(prefix + here + (grid ? `[${grid.width - 1},${grid.height - 1}]` : ""));
    if (grid || typeof value !== "object" || value === null || "$" in value) return;
    for (const [key, item] of Object.entries(value))
      add(prefix, pathTo(here, Array.isArray(value) ? Number(key) : key), item);
  }
  for (const holder of holdersOf(last)) {
    const { $name, ...fields } = holder.fields as Record<string, JsonObject>;
    if (entity === undefined) add("", holder.kind === "rng" ? "rng" : "", holder.kind === "input" ? null : fields);
    else if (holder.entity !== undefined) {
      const who = `entity ${(typeof entity === "string" && $name?.value) || holder.entity}`;
      if (path === undefined) known.push(who);
      else add(`${who} `, "", fields);
    }
  }
  const wanted = [entity === undefined ? "" : `entity ${entity}`, path ?? ""].join(" ").trim();
  return refuseWithNearest(`there is no ${wanted} at any tick from ${ticks.from} to ${ticks.to}`, wanted, known);
}
