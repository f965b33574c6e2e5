/** The one place where an old replay's inputs get today's names. Doing it twice changes nothing more. */
import type { Game, InputData, Json } from "../../core/index.ts";
import { runInputMigration } from "../../core/internal.ts";
import { type FieldValues, fromPortable, toPortable } from "../../values/internal.ts";
import type { References } from "../file/fingerprints.ts";
import { firstTickOf, inStreamOrder, lastTickOf, type ReplayInputs, type TimedAction } from "../file/replay.ts";

/** Stands in for an entity, to see where the migrations move it. No world gets as far as this number. */
const MARKED_ENTITY = 2 ** 31 - 2;

/** In the order in which they run. */
export function inputMigrationsFor(
  game: Game,
  { game: { id, version } }: ReplayInputs,
): { to: number; inputs(old: InputData): InputData }[] {
  if (id !== game.id) return [];
  return [...game.migrations].flatMap(([to, { inputs }]) => (inputs && to > version ? { to, inputs } : []));
}

/** Throws if a migration does, or leaves what a replay cannot hold. A start state is migrated when it is loaded. */
export function migrateReplay<Inputs extends ReplayInputs>(game: Game, replay: Inputs): Inputs {
  const steps = inputMigrationsFor(game, replay);
  if (steps.length === 0) return replay;
  const ticks = [firstTickOf(replay), lastTickOf(replay)] as const;
  // These are the start state's, if there is one, and it may be older than the actions.
  const isOwn = !replay.start;
  const config = (isOwn ? fromPortable(replay.config, "config") : {}) as InputData["config"];
  function migrated(actions: readonly TimedAction[]): InputData {
    const real = actions.map((action) => respelled(action, (value) => fromPortable(value, "an action")));
    const given: InputData = { level: replay.level, config, actions: real };
    return steps.reduce((data, { to, inputs }) => runInputMigration(inputs, to, data, ticks), given);
  }
  const today = migrated(replay.actions);
  const actions = today.actions.map((action) => respelled(action, toPortable) as TimedAction);
  const { references } = replay;
  return {
    ...replay,
    game: { id: game.id, version: game.version },
    ...(isOwn && { level: today.level, config: toPortable(today.config) as FieldValues }),
    actions: inStreamOrder(actions.map((action) => (action.type === "pose" ? action : withPlayer(action)))),
    ...(references?.poses.length && {
      references: { ...references, poses: markedPlacesIn(migrated(withMarks(replay.actions, references))) },
    }),
  };
}

function respelled<A extends object>(action: A, convert: (value: Json) => unknown): A {
  const { payload, args } = action as { payload?: Json; args?: Json };
  return {
    ...action,
    ...(payload !== undefined && { payload: convert(payload) }),
    ...(Array.isArray(args) && { args: args.map((arg) => convert(arg)) }),
  };
}

/** An action that a migration wrote may leave out what a caller of `act` may. */
function withPlayer(action: Exclude<TimedAction, { type: "pose" }>): TimedAction {
  const player = action.player ?? 0;
  return action.type === "intent" ? { ...action, player, payload: action.payload ?? {} } : { ...action, player };
}

function withMarks(actions: readonly TimedAction[], { poses }: References): TimedAction[] {
  const places = new Map(poses);
  return actions.map((action) => {
    if (action.type !== "pose") return action;
    const isEntity = (arg: Json, index: number): boolean =>
      typeof arg === "number" && places.get(action.name)?.includes(index) === true;
    return { ...action, args: action.args.map((arg, index) => (isEntity(arg, index) ? MARKED_ENTITY : arg)) };
  });
}

function markedPlacesIn({ actions }: InputData): References["poses"] {
  const places = new Map<string, number[]>();
  for (const { type, name, args } of actions) {
    if (type !== "pose") continue;
    const marked = (args as Json[]).flatMap((arg, index) => (arg === MARKED_ENTITY ? index : []));
    if (marked.length > 0) places.set(name, [...new Set([...(places.get(name) ?? []), ...marked])]);
  }
  return [...places];
}
