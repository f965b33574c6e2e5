/**
 * Finds the entities in a pose's arguments and in an event's payload, which have no declared types. Nothing tells entity 7
 * from 7 points but what happens when the world's entities have other numbers: the entity's number changes with them, and
 * the points do not. So each is run twice, once with every entity number shifted. What is found goes into the fixture.
 */
import type { Entity, Game, GameEvent, Json, Snapshot } from "../../core/index.ts";
import { disposingAfter, readSnapshot, type SimReader, type Simulation, whyUnsavable } from "../../core/internal.ts";
import { unlessThrows } from "../../values/internal.ts";
import type { Replay, TimedAction, TimedPose } from "../file/replay.ts";
import { checkInputs, checkTimedAction, giveAction, upTo } from "../playback/checked-inputs.ts";
import { Playback } from "../playback/playback.ts";
import { mapLeaves } from "./event-history.ts";
import { mayBeEntity, renumberAction, renumberWorld } from "./renumber.ts";
import type { EntityPaths } from "./run-history.ts";

/** Divisible by every number up to 16, so that a game which takes turns by entity number plays on alike. */
const SHIFT = 720_720;
/** Each subset of a pose's arguments is tried. */
const MAX_CANDIDATES = 4;

function shift(entity: Entity): Entity {
  return entity + SHIFT;
}

/** The empty one first, and each before any that holds it. */
export function subsetsOf<T>(items: readonly T[]): T[][] {
  return Array.from({ length: 1 << items.length }, (_, bits) => items.filter((_, index) => bits & (1 << index)));
}

/**
 * Which of a pose's arguments are entities: those that must be shifted for it to do the same in a shifted world.
 * `sim` is about to be posed, and keeps its state. A game that cannot be saved allows no such trial, and gives none.
 */
export function entityArgumentsOf(sim: Simulation, pose: TimedPose): number[] {
  const { game, entities } = sim;
  const candidates = pose.args
    .flatMap((arg, index) => (mayBeEntity(arg) && arg < entities.nextEntity ? index : []))
    .slice(0, MAX_CANDIDATES);
  if (candidates.length === 0 || whyUnsavable(game)) return [];
  const world = sim.snapshot();
  // A game may allow only one instance of an external. The sim loads its own again when it goes on.
  sim.dispose();
  const posed = afterPose(game, world, pose);
  const wanted = posed && JSON.stringify(renumberWorld(game, posed, shift));
  const shiftedWorld = renumberWorld(game, world, shift);
  function doesTheSame(places: readonly number[]): boolean {
    const shiftedPose = renumberAction(game, pose, new Map([[pose.name, places]]), shift);
    return JSON.stringify(afterPose(game, shiftedWorld, shiftedPose)) === wanted;
  }
  return subsetsOf(candidates).find(doesTheSame) ?? [];
}

/** Nothing if the pose throws. */
function afterPose(game: Game, world: Snapshot, pose: TimedAction): Snapshot | undefined {
  return unlessThrows(() =>
    disposingAfter(readSnapshot(game, world), (trial) => {
      giveAction(trial, checkTimedAction(game, pose));
      return trial.reader.snapshot();
    }),
  );
}

/** Where the payloads of a run's `events` hold entities: at the numbers that are shifted in a shifted run. */
export function entityPathsOf(game: Game, replay: Replay, events: readonly GameEvent[]): EntityPaths {
  const last = events.findLast((event) => leavesOf(event).some(([, leaf]) => mayBeEntity(leaf)));
  const shifted = last ? eventsOfShiftedRun(game, replay, last.tick + 1) : [];
  const paths = new Map<string, Set<string>>();
  for (const [index, event] of events.entries()) {
    // A game whose play depends on the numbers leaves the first run here, and shows nothing more.
    if (shifted[index]?.type !== event.type || shifted[index].tick !== event.tick) break;
    const others = leavesOf(shifted[index]);
    for (const [at, [path, leaf]] of leavesOf(event).entries()) {
      if (typeof leaf === "number" && others[at]?.[1] === shift(leaf))
        paths.set(event.type, (paths.get(event.type) ?? new Set()).add(path));
    }
  }
  return new Map([...paths].map(([type, held]) => [type, [...held].sort()]));
}

function eventsOfShiftedRun(game: Game, replay: Replay, lastTick: number): GameEvent[] {
  const poses = new Map(replay.references?.poses);
  const checked = checkInputs(game, {
    ...replay,
    start: replay.start && renumberWorld(game, replay.start, shift),
    actions: replay.actions.map((action) => renumberAction(game, action, poses, shift)),
  });
  if (!checked.ok) return [];
  const inputs = upTo(checked.value, Math.min(lastTick, checked.value.lastTick));
  const events: GameEvent[] = [];
  const onFed = (sim: SimReader): void => {
    for (const event of sim.drainEvents()) events.push(event);
  };
  new Playback({ ...inputs, begin: (probes) => inputs.begin(probes, shift(1)) }, { onFed }).finish();
  return events;
}

function leavesOf({ payload }: GameEvent): [path: string, leaf: Json][] {
  const leaves: [string, Json][] = [];
  mapLeaves(payload, (leaf, path) => leaves.push([path, leaf]));
  return leaves;
}
