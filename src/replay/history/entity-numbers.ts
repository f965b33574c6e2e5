/** Where entity numbers are in inputs and states, and experiments that find the ones that no declaration shows. */
import type { Entity, Game, GameEvent, Json, JsonObject, Snapshot } from "../../core/index.ts";
import {
  attempt,
  disposingAfter,
  isPlainObject,
  type Probe,
  readSnapshot,
  type Shape,
  type Simulation,
  type Stored,
  whyUnsavable,
} from "../../core/internal.ts";
import type { Replay, TimedAction, TimedPose } from "../file/replay.ts";
import { checkInputs, checkTimedAction, giveAction, upTo } from "../playback/checked-inputs.ts";
import { Playback } from "../playback/playback.ts";
import { mapLeaves } from "./event-history.ts";
import type { EntityPaths } from "./run-history.ts";

/** Divisible by every number up to 16, so that a game which takes turns by entity number plays on alike. */
const SHIFT = 720_720;
/** Each subset of a pose's arguments is tried. */
const MAX_CANDIDATES = 4;

type Renumber = (entity: Entity) => Entity;

/** For each of a game's own poses: which arguments are entities. */
export type PoseEntities = ReadonlyMap<string, readonly number[]>;

/** The action with each entity number in it replaced. A name stays as it is. */
export function renumberAction(game: Game, action: TimedAction, poses: PoseEntities, renumber: Renumber): TimedAction {
  if (action.type === "intent") {
    const declared = game.actions.find(({ name }) => name === action.name);
    return declared?.kind === "intent"
      ? { ...action, payload: inFields(declared.shape, action.payload, renumber) as JsonObject }
      : action;
  }
  if (action.type !== "pose") return action;
  const { name, args } = action;
  const places = ["$set", "$remove", "$despawn"].includes(name) ? [0] : (poses.get(name) ?? []);
  const renumbered = args.map((arg, index): Json => {
    if (name === "$scene") return inWorld(game, arg, renumber);
    if (name === "$set" && index === 1) return inGroups(game.components, arg, renumber);
    return places.includes(index) ? inValue(arg, renumber) : arg;
  });
  return { ...action, args: renumbered };
}

function inValue(value: Json, renumber: Renumber): Json {
  return Number.isInteger(value) && (value as number) > 0 ? renumber(value as Entity) : value;
}

function inFields(shape: Shape, values: Json, renumber: Renumber): Json {
  return shape.withEntities(values, shape.name, (reference) => inValue(reference as Json, renumber) as Entity) as Json;
}

function inGroups(declared: readonly Stored[], byName: Json, renumber: Renumber): Json {
  return mapValues(byName, (values, key) => {
    const shape = declared.find(({ name }) => name === key)?.shape;
    return shape ? inFields(shape, values, renumber) : values;
  });
}

/** In a scene or a snapshot. */
function inWorld(game: Game, world: Json, renumber: Renumber): Json {
  const inEntity = (entity: Json): Json =>
    mapValues(entity, (value, key) =>
      key === "id"
        ? inValue(value, renumber)
        : key === "components"
          ? inGroups(game.components, value, renumber)
          : value,
    );
  return mapValues(world, (value, key) => {
    if (key === "entities" && Array.isArray(value)) return value.map(inEntity);
    if (key === "resources") return inGroups(game.resources, value, renumber);
    return key === "nextEntity" ? inValue(value, renumber) : value;
  });
}

function mapValues(record: Json, change: (value: Json, key: string) => Json): Json {
  return isPlainObject(record)
    ? Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value as Json, key)]))
    : record;
}

/** The empty one first, and each before any that holds it. */
export function subsetsOf<T>(items: readonly T[]): T[][] {
  return Array.from({ length: 1 << items.length }, (_, bits) => items.filter((_, index) => bits & (1 << index)));
}

function shift(entity: Entity): Entity {
  return entity + SHIFT;
}

export function renumberWorld(game: Game, snapshot: Snapshot, renumber: Renumber): Snapshot {
  return inWorld(game, snapshot as unknown as Json, renumber) as unknown as Snapshot;
}

/**
 * Which of a pose's arguments are entities: those that must move with the world's numbers for the pose to do the same.
 * `sim` is about to be posed, and keeps its state. A game that cannot be saved allows no such trial, and gives none.
 */
export function entityArgumentsOf(sim: Simulation, pose: TimedPose): number[] {
  const { game, entities } = sim;
  const candidates = pose.args
    .flatMap((arg, index) =>
      Number.isInteger(arg) && (arg as number) > 0 && (arg as number) < entities.nextEntity ? index : [],
    )
    .slice(0, MAX_CANDIDATES);
  if (candidates.length === 0 || whyUnsavable(game)) return [];
  function after(before: Snapshot, places: readonly number[]): Snapshot | undefined {
    const posed = attempt(() =>
      disposingAfter(readSnapshot(game, before), (trial) => {
        giveAction(trial, checkTimedAction(game, renumberAction(game, pose, new Map([[pose.name, places]]), shift)));
        return trial.reader.snapshot();
      }),
    );
    return posed.ok ? posed.value : undefined;
  }
  const now = sim.snapshot();
  // Its externals make way for those of the trials. Having just been saved, they are loaded when it goes on.
  sim.dispose();
  const [plain, moved] = [after(now, []), renumberWorld(game, now, shift)];
  const wanted = plain && JSON.stringify(renumberWorld(game, plain, shift));
  return subsetsOf(candidates).find((places) => JSON.stringify(after(moved, places)) === wanted) ?? [];
}

/** Where payloads hold entity numbers: plays the run again with every number shifted, and sees what moves with them. */
export function entityPathsOf(
  game: Game,
  replay: Replay,
  events: readonly GameEvent[],
  probes: readonly Probe[],
): EntityPaths {
  const leavesOf = ({ payload }: GameEvent): [string, Json][] => {
    const leaves: [string, Json][] = [];
    mapLeaves(payload, (leaf, path) => leaves.push([path, leaf]));
    return leaves;
  };
  const last = events.findLast((event) =>
    leavesOf(event).some(([, leaf]) => Number.isInteger(leaf) && (leaf as number) > 0),
  );
  if (!last) return new Map();

  const store: Game["store"] = { create: (gate) => Object.assign(game.store.create(gate), { nextEntity: shift(1) }) };
  const poses = new Map(replay.references?.poses);
  const inputs = checkInputs(
    { ...game, store, parts: game.parts.with(0, store) },
    {
      ...replay,
      start: replay.start && renumberWorld(game, replay.start, shift),
      actions: replay.actions.map((action) => renumberAction(game, action, poses, shift)),
    },
  );
  if (!inputs.ok) return new Map();
  const moved: GameEvent[] = [];
  const onFed = (sim: Simulation): void => {
    for (const event of sim.drainEvents()) moved.push(event);
  };
  new Playback(upTo(inputs.value, Math.min(last.tick + 1, inputs.value.lastTick)), { probes, onFed }).finish();

  const paths = new Map<string, Set<string>>();
  for (const [index, event] of events.entries()) {
    // A game whose play depends on the numbers leaves the first run here, and shows nothing more.
    if (moved[index]?.type !== event.type || moved[index].tick !== event.tick) break;
    const others = leavesOf(moved[index]);
    for (const [at, [path, leaf]] of leavesOf(event).entries()) {
      if (typeof leaf === "number" && others[at]?.[1] === shift(leaf))
        paths.set(event.type, (paths.get(event.type) ?? new Set()).add(path));
    }
  }
  return new Map([...paths].map(([type, held]) => [type, [...held].sort()]));
}
