/** Replaces the entity numbers in an action or a snapshot, wherever a declaration says that there is one. */
import type { Entity, Game, Json, JsonObject, Snapshot } from "../../core/index.ts";
import type { Shape, Stored } from "../../core/internal.ts";
import { mapValues } from "../../values/internal.ts";
import type { TimedAction } from "../file/replay.ts";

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

export function renumberWorld(game: Game, snapshot: Snapshot, renumber: Renumber): Snapshot {
  return inWorld(game, snapshot as unknown as Json, renumber) as unknown as Snapshot;
}

export function mayBeEntity(value: Json): value is Entity {
  return Number.isInteger(value) && (value as number) > 0;
}

function inValue(value: Json, renumber: Renumber): Json {
  return mayBeEntity(value) ? renumber(value) : value;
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
    mapValues(entity, (value, key) => {
      if (key === "components") return inGroups(game.components, value, renumber);
      return key === "id" ? inValue(value, renumber) : value;
    });
  return mapValues(world, (value, key) => {
    if (key === "entities" && Array.isArray(value)) return value.map(inEntity);
    if (key === "resources") return inGroups(game.resources, value, renumber);
    return key === "nextEntity" ? inValue(value, renumber) : value;
  });
}
