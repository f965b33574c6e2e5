/**
 * Tells a refactor from a change in play. A run plays the same only if that is proved: its entities can be matched one to
 * one with the recording's, so that each field and each event has the history that it had then, and it ends as it did.
 */
import stringify from "fast-json-stable-stringify";
import type { Game } from "../../core/index.ts";
import type { SimReader } from "../../core/internal.ts";
import { compareText } from "../../values/internal.ts";
import type { Fingerprints } from "../file/fingerprints.ts";
import { endTickOf, firstTickOf, type Replay } from "../file/replay.ts";
import type { FieldHistory } from "../history/field-history.ts";
import { usableFingerprints } from "../history/fingerprints-of.ts";
import { firstDifferingMark, markTicksOf, NO_MARKS } from "../history/print.ts";
import { type EntityPaths, RunHistory } from "../history/run-history.ts";
import { doubtAbout } from "./doubts.ts";
import { matchEntities } from "./match-entities.ts";
import { ownerOf, type Pair, recordedFieldsOf } from "./match-fields.ts";
import { type Match, matchRun } from "./new-kinds.ts";

export interface Verdict {
  /** False also where that cannot be told. */
  readonly playsTheSame: boolean;
  /** Set if nothing is known to have changed, and yet it cannot be said to play the same: the reason. */
  readonly cannotTell?: string;
  /** Paths such as `Team.score`. A tag's path is its name. `changed` has the earliest first. */
  readonly fields: {
    readonly renamed: readonly { readonly from: string; readonly to: string }[];
    readonly added: readonly string[];
    readonly removed: readonly string[];
    readonly changed: readonly string[];
  };
  /** The components of each new kind of entity. */
  readonly newKinds: readonly (readonly string[])[];
  /** Every field and event that changed, earliest first. */
  readonly changes: readonly PlayChange[];
}

export interface PlayChange {
  /**
   * A `field` or an `event` has another history. A `removed` field changed during the recorded run. A `swapped` one has
   * the recorded values, on other entities. `spawns` are of entities with nothing else to show for it.
   */
  readonly kind: "field" | "event" | "removed" | "swapped" | "spawns";
  /** A field's path, an event's type, or the components of those entities. */
  readonly name: string;
  /** It first differs at a tick from `from` to `to`. */
  readonly from: number;
  readonly to: number;
  /** For an event: how many there were, and are. */
  readonly counts?: readonly [was: number, now: number];
}

export interface Judgement {
  readonly verdict: Verdict;
  readonly match: Match;
  /** Set if all that stands in the way of "the same" is that the entities could not be matched. */
  readonly lacksOnlyEntities: boolean;
}

/** It yields after each tick. `replay` has today's entity numbers. Throws if it does not fit the game, or `setup` throws. */
export function* judgeInSteps(game: Game, replay: Replay): Generator<void, Verdict> {
  const recorded = usableFingerprints(replay);
  if (!recorded) return withoutFingerprints(replay);
  const history = new RunHistory(game, replay);
  yield* history.steps();
  return judge(history, replay, recorded).verdict;
}

function withoutFingerprints({ expected }: Replay): Verdict {
  const lack = expected.fingerprints
    ? "the file's fingerprints are out of date; ticktape update renews them"
    : "the file has no fingerprints; ticktape update adds them";
  return {
    playsTheSame: false,
    cannotTell: `${lack} while it passes`,
    fields: { renamed: [], added: [], removed: [], changed: [] },
    newKinds: [],
    changes: [],
  };
}

/** `history` is whole, and is today's run of `replay`. */
export function judge(history: RunHistory, replay: Replay, recorded: Fingerprints): Judgement {
  const guess = matchRun(history.fields, recorded);
  const isShown = shownPathsOf(history.fields, recorded);
  const anyTime = (kind: PlayChange["kind"], name: string): PlayChange => ({
    kind,
    name,
    from: firstTickOf(replay),
    to: endTickOf(replay),
  });
  const shownOf = (paths: readonly string[]): readonly string[] =>
    paths.some(isShown) ? paths.filter(isShown) : paths;

  const changes = changedHistories(history, replay, recorded, guess, shownOf);
  if (changes.length === 0) changes.push(...guess.otherLives.map((names) => anyTime("spawns", names.join(", "))));
  const hasChanged = changes.length > 0 || !endsTheSame(history, replay);
  const entities = hasChanged ? undefined : matchEntities(history, recorded, entityPathsIn(recorded), guess);
  const match = { ...guess, ...entities?.match };
  const namesDoubt = doubtAbout(match, recordedFieldsOf(recorded), history.fields);
  if (entities && !entities.doubt) {
    changes.push(...shownOf(entities.fields).map((path) => anyTime("swapped", path)));
    for (const [type, count] of recorded.events)
      if (entities.events.includes(type)) changes.push({ ...anyTime("event", type), counts: [count, count] });
  }
  // Beside a new field, one that is gone may have been renamed.
  const lost = namesDoubt ? [] : match.removed.filter(({ variety }) => variety === "changing");
  changes.push(...shownOf(lost.map(({ path }) => path)).map((path) => anyTime("removed", path)));

  const isDifferent = hasChanged || changes.length > 0 || (!entities?.isSame && !entities?.doubt);
  const cannotTell = isDifferent ? undefined : (namesDoubt ?? entities?.doubt);
  const verdict = {
    playsTheSame: !isDifferent && cannotTell === undefined,
    ...(cannotTell !== undefined && { cannotTell }),
    fields: {
      renamed: renamesOf(match.renamed, isShown),
      added: match.added.map(({ path }) => path).filter(isShown),
      removed: match.removed.map(({ path }) => path).filter(isShown),
      changed: changes.flatMap(({ kind, name }) => (kind === "field" ? name : [])),
    },
    newKinds: [...match.newKinds].map(({ components }) => components),
    changes,
  };
  return { verdict, match, lacksOnlyEntities: cannotTell !== undefined && namesDoubt === undefined };
}

function renamesOf(pairs: readonly Pair[], isShown: (path: string) => boolean): Verdict["fields"]["renamed"] {
  return pairs
    .map(({ from, to }) => ({ from: from.path, to: to.path }))
    .filter(({ to }) => isShown(to))
    .sort((a, b) => compareText(a.from, b.from));
}

export function entityPathsIn({ events }: Fingerprints): EntityPaths {
  return new Map(events.flatMap(([type, , , held]) => (held ? [[type, held] as const] : [])));
}

/** The fields and events whose sums are not the recorded ones, earliest first. */
function changedHistories(
  history: RunHistory,
  replay: Replay,
  recorded: Fingerprints,
  { changed }: Match,
  shownOf: (paths: readonly string[]) => readonly string[],
): PlayChange[] {
  const ticks = [...markTicksOf(replay), endTickOf(replay)];
  const during = (mark: number): Pick<PlayChange, "from" | "to"> => ({
    from: mark === 0 ? ticks[0] : Math.min(ticks[mark - 1] + 1, ticks[mark]),
    to: ticks[mark],
  });
  const shown = new Set(shownOf(changed.map(({ to }) => to.path)));
  const events = history.eventHistory(entityPathsIn(recorded));
  const was = new Map(recorded.events.map(([type, count, raw, , marks = raw]) => [type, { count, marks }]));
  return [
    ...changed
      .filter(({ to }) => to.role !== "component" || shown.has(to.path))
      .map(({ to, mark }): PlayChange => ({ kind: "field", name: to.path, ...during(mark) })),
    // A new type counts too, as it may be an old `emit` that this run never reached before.
    ...[...new Set([...was.keys(), ...events.types])].flatMap((type): PlayChange[] => {
      const { count, marks } = was.get(type) ?? { count: 0, marks: NO_MARKS };
      const mark = firstDifferingMark(marks, events.marksOf(type));
      return mark === undefined
        ? []
        : [{ kind: "event", name: type, ...during(mark), counts: [count, events.countOf(type)] }];
    }),
  ].sort((a, b) => a.to - b.to);
}

function endsTheSame({ playback: { sim, error } }: RunHistory, replay: Replay): boolean {
  return !error && stringify(sim.outcome) === stringify(replay.expected.outcome) && endsAt(sim, replay);
}

/** A pose that ends a run leaves a recording one more check, if its inputs go on. */
function endsAt({ tick, posesAtTick }: SimReader, replay: Replay): boolean {
  const recorded = endTickOf(replay);
  return tick === recorded || (posesAtTick > 0 && tick + 1 === recorded);
}

/** A component or an external that has fields is spoken for by those. So is a collection of records, unless it has changed itself. */
function shownPathsOf({ records }: FieldHistory, recorded: Fingerprints): (path: string) => boolean {
  const all = [...[...records.values()].map(({ path, role }) => [path, role]), ...recorded.fields];
  const owners = new Set(
    all.flatMap(([path, role]) => (["entity", "reference", "key"].includes(role) ? ownerOf(path) : [])),
  );
  return (path) => !owners.has(path);
}
