/**
 * Tells a refactor from a change in play, from the file alone. A run plays the same if every field that the recording
 * had, and every event, has the history that it had then, under whatever name, and the run ends as it did.
 */
import type { Entity, Game, Json, JsonObject, Snapshot } from "../../core/index.ts";
import {
  attempt,
  checkOutcome,
  compareText,
  type FieldHolder,
  holdersOf,
  type Probe,
  type Simulation,
  type StateImage,
  show,
  snapshotOf,
} from "../../core/internal.ts";
import type { Fingerprints } from "../file/fingerprints.ts";
import { unpackKeyframe } from "../file/keyframe.ts";
import { endTickOf, type Keyframe, type Replay } from "../file/replay.ts";
import type { FieldHistory } from "../history/field-history.ts";
import type { Life } from "../history/lives.ts";
import { firstDifferingMark, hexOf, markTicksOf, NO_MARKS } from "../history/print.ts";
import { type EntityPaths, RunHistory } from "../history/run-history.ts";
import { type FieldMatch, isEmpty, matchFields, ownerOf } from "./match-fields.ts";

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
  readonly kind: "field" | "event";
  /** A field's path, or an event's type. */
  readonly name: string;
  /** It first differs at a tick from `from` to `to`. */
  readonly from: number;
  readonly to: number;
  /** For an event: how many there were, and are. */
  readonly counts?: readonly [was: number, now: number];
}

const NO_FINGERPRINTS: Verdict = {
  playsTheSame: false,
  cannotTell: "the file has no fingerprints; ticktape update adds them while it passes",
  fields: { renamed: [], added: [], removed: [], changed: [] },
  newKinds: [],
  changes: [],
};

/** `replay` has today's entity numbers. Throws if it does not fit the game, or `setup` throws. */
export function judgePlay(game: Game, replay: Replay, probes: readonly Probe[] = []): Verdict {
  const steps = judgeInSteps(game, replay, probes);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** As `judgePlay`, a tick at a time. */
export function* judgeInSteps(game: Game, replay: Replay, probes: readonly Probe[] = []): Generator<void, Verdict> {
  const { fingerprints: recorded, keyframes, outcome } = replay.expected;
  if (!recorded) return NO_FINGERPRINTS;
  const states = new Map<number, StateImage>();
  const history = new RunHistory(game, replay, probes, (sim) => {
    if (keyframes.some(({ tick }) => tick === sim.tick)) states.set(sim.tick, sim.capture());
  });
  yield* history.steps();
  const match = matchFields(history.fields, recorded);
  const paths = new Map(recorded.events.flatMap(([type, , , held]) => (held ? [[type, held] as const] : [])));
  const events = history.eventHistory(paths);
  const recordedEvents = new Map(recorded.events.map(([type, count, raw, , marks = raw]) => [type, { count, marks }]));

  const ticks = [...markTicksOf(replay), endTickOf(replay)];
  const during = (mark: number): Pick<PlayChange, "from" | "to"> => ({
    from: mark === 0 ? ticks[0] : Math.min(ticks[mark - 1] + 1, ticks[mark]),
    to: ticks[mark],
  });
  const isShown = shownPathsOf(history.fields, recorded);
  const changes = [
    ...match.changed
      .filter(({ path, role }) => role !== "component" || isShown(path))
      .map(({ path, mark }): PlayChange => ({ kind: "field", name: path, ...during(mark) })),
    // A new type counts too, as it may be an old `emit` that this run never reached before.
    ...[...new Set([...recordedEvents.keys(), ...events.types])].flatMap((type): PlayChange[] => {
      const { count, marks } = recordedEvents.get(type) ?? { count: 0, marks: NO_MARKS };
      const mark = firstDifferingMark(marks, events.marksOf(type));
      return mark === undefined
        ? []
        : [{ kind: "event", name: type, ...during(mark), counts: [count, events.countOf(type)] }];
    }),
  ].sort((a, b) => a.to - b.to);

  const { sim, error } = history.playback;
  const endsTheSame =
    !error &&
    JSON.stringify(sim.outcome) === JSON.stringify(outcome && checkOutcome(outcome, "outcome")) &&
    endsAt(sim, replay);
  const seemsTheSame = endsTheSame && match.haveSameLives && changes.length === 0 && match.changed.length === 0;
  const closer = seemsTheSame ? lookCloser({ game, replay, recorded, history, match, paths, states }) : false;
  return {
    playsTheSame: closer === true,
    ...(typeof closer === "string" && { cannotTell: closer }),
    fields: {
      renamed: [...match.recordedPaths]
        .filter(([to, from]) => to !== from && isShown(to))
        .map(([to, from]) => ({ from, to }))
        .sort((a, b) => compareText(a.from, b.from)),
      added: match.added.map(({ path }) => path).filter(isShown),
      removed: match.removed.map(({ path }) => path).filter(isShown),
      changed: changes.flatMap(({ kind, name }) => (kind === "field" ? name : [])),
    },
    newKinds: [...match.newKinds].map(({ components }) => components),
    changes,
  };
}

/** A pose that ends a run leaves a recording one more check, if its inputs go on. */
function endsAt({ tick, posesAtTick }: Simulation, replay: Replay): boolean {
  const recorded = endTickOf(replay);
  return tick === recorded || (posesAtTick > 0 && tick + 1 === recorded);
}

/** A component that has fields is spoken for by those. So is a collection of records, unless it has changed itself. */
function shownPathsOf({ records }: FieldHistory, recorded: Fingerprints): (path: string) => boolean {
  const all = [...[...records.values()].map(({ path, role }) => [path, role]), ...recorded.fields];
  const owners = new Set(
    all.flatMap(([path, role]) => (role === "entity" || role === "reference" ? ownerOf(path) : [])),
  );
  return (path) => !owners.has(path);
}

interface Evidence {
  readonly game: Game;
  readonly replay: Replay;
  readonly recorded: Fingerprints;
  readonly history: RunHistory;
  readonly match: FieldMatch;
  readonly paths: EntityPaths;
  /** Today's states at the ticks of the keyframes. */
  readonly states: ReadonlyMap<number, StateImage>;
}

/** For a run in which each field taken alone is as it was: whether it plays the same, or why that cannot be told. */
function lookCloser(evidence: Evidence): boolean | string {
  const { recorded, history, match, paths } = evidence;
  const [removed, added] = [match.removed, match.added].map((fields) =>
    fields.filter((field) => field.role !== "config" && !isEmpty(field)),
  );
  const [gone, come] = [removed, added].map(
    (fields) => fields.findLast(({ role }) => role !== "component") ?? fields.at(0),
  );
  if (gone && come)
    return `${gone.path} is gone and ${come.path} is new, which may be one field that was renamed and changed; make those two edits one at a time`;

  if (removed.every(({ role }) => role === "once")) {
    const together = history.together((path) => match.recordedPaths.get(path), paths, match.newKinds);
    return hexOf(together) === recorded.together;
  }
  // That print cannot be made without the fields that are gone, so the keyframes stand in for it.
  const raw = history.eventHistory();
  const renumbered = recorded.events.find(([type, , marks]) => raw.marksOf(type) !== marks);
  if (renumbered)
    return `${gone?.path} is gone, and the event ${show(renumbered[0])} has other entity numbers; make those two edits one at a time`;
  const agree = attempt(() => evidence.replay.expected.keyframes.every((keyframe) => agreesWith(keyframe, evidence)));
  return agree.ok ? agree.value : "a keyframe is damaged";
}

/** Whether today's entities are the keyframe's, in any order, by the fields that both have. */
function agreesWith(keyframe: Keyframe, { game, recorded, history, match, states }: Evidence): boolean {
  const kept = new Set(match.recordedPaths.values());
  const references = new Set(recorded.fields.flatMap(([path, role]) => (role === "reference" ? path : [])));
  // A keyframe holds a collection whole, so it cannot compare one in which names or entity numbers may have moved.
  const inner = [
    ...references,
    ...[...match.added, ...match.removed].map(({ path }) => path),
    ...[...match.recordedPaths].flatMap(([to, from]) => (to === from ? [] : [to, from])),
  ];
  const isComparable = (path: string): boolean =>
    !path.includes(".") || !inner.some((other) => other.startsWith(`${path}.`) || other.startsWith(`${path}[`));
  function describe(
    snapshot: Snapshot,
    nameOf: (path: string) => string | undefined,
    isKept: (entity: Entity) => boolean,
  ): string {
    const holders = holdersOf(snapshot).filter(({ kind, entity }) =>
      entity === undefined ? kind === "resource" : isKept(entity),
    );
    const fieldsOf = ({ fields }: FieldHolder): [string, Json][] =>
      Object.entries(fields)
        .flatMap(([owner, values]): [string, Json][] => [
          [owner, true],
          ...Object.entries(values as JsonObject).map(([key, value]): [string, Json] => [`${owner}.${key}`, value]),
        ])
        .flatMap(([path, value]): [string, Json][] =>
          nameOf(path) === undefined || !isComparable(path) ? [] : [[nameOf(path) as string, value]],
        )
        .sort(([a], [b]) => compareText(a, b));
    const own = new Map(
      holders.map((holder) => [
        holder.entity,
        JSON.stringify(fieldsOf(holder).filter(([path]) => !references.has(path))),
      ]),
    );
    const targetsOf = (holder: FieldHolder): string[] =>
      fieldsOf(holder).flatMap(([path, value]) => (references.has(path) ? `${path} ${own.get(value as Entity)}` : []));
    return holders
      .map((holder) => own.get(holder.entity) + JSON.stringify(targetsOf(holder)))
      .sort()
      .join("\n");
  }
  const { byEntity } = history.fields.lives;
  const today = states.get(keyframe.tick) ?? history.playback.sim.capture();
  return (
    describe(
      unpackKeyframe(keyframe),
      (path) => (kept.has(path) ? path : undefined),
      () => true,
    ) ===
    describe(
      snapshotOf(game, today),
      (path) => match.recordedPaths.get(path),
      (entity) => !match.newKinds.has((byEntity.get(entity) as Life).kind),
    )
  );
}
