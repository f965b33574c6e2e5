/**
 * Keeps the meaning of the entity numbers in a replay's inputs. A fixture describes each such entity by its name and its
 * birth. After a change of code it is found again by those, or it is lost: a number is never taken on trust.
 */
import type { Entity, Game } from "../../core/index.ts";
import { disposingAfter, type Simulation } from "../../core/internal.ts";
import { fail, show, unwrap } from "../../values/internal.ts";
import type { References, Referent } from "../file/fingerprints.ts";
import type { ReplayInputs, TimedAction } from "../file/replay.ts";
import { checkInputs, checkTimedAction, giveAction, type RestartableInputs, upTo } from "../playback/checked-inputs.ts";
import { migrateReplay } from "../playback/migrate-replay.ts";
import { Playback } from "../playback/playback.ts";
import { birthIndexes, valuesOf } from "./birth-index.ts";
import { entityArgumentsOf } from "./entity-numbers.ts";
import { findAgain } from "./find-again.ts";
import { type Kind, Lives } from "./lives.ts";
import { renumberAction } from "./renumber.ts";

/** A pose may use an argument only in some calls, so several are tried. */
const MAX_TRIALS_PER_POSE = 8;

export interface LostEntity {
  /** Of the first action that meant it. */
  readonly tick: number;
  readonly reason: string;
}

export interface Renumbered<Inputs> {
  /** With today's numbers, and without the actions from a lost entity on. */
  readonly inputs: Inputs;
  readonly lost?: LostEntity;
}

/** Plays the actions that may hold an entity, each as `rewrite` returns it. With nothing returned, it stops there. */
function playRewriting(
  game: Game,
  replay: ReplayInputs,
  rewrite: (action: TimedAction, sim: Simulation, lives: Lives) => TimedAction | undefined,
): TimedAction[] {
  const { actions } = replay;
  const lastTick = actions.findLast(({ type }) => type === "intent" || type === "pose")?.tick;
  if (lastTick === undefined) return [...actions];
  const lives = new Lives();
  const played: TimedAction[] = [];
  let isCut = false;
  function feed(sim: Simulation): void {
    while (!isCut && !sim.outcome && actions[played.length]?.tick === sim.tick) {
      const action = rewrite(actions[played.length], sim, lives);
      isCut = action === undefined;
      if (!action) return;
      played.push(action);
      giveAction(sim, checkTimedAction(game, action));
      lives.observe(sim);
    }
  }
  const inputs = { ...upTo(unwrap(checkInputs(game, replay)), lastTick), feed };
  const run = new Playback(inputs, { onTick: (sim) => lives.observe(sim) });
  disposingAfter(run, () => {
    while (!run.done && !isCut) run.step();
  });
  return isCut ? played : [...played, ...actions.slice(played.length)];
}

/** Describes the entities that the inputs give by number. There is nothing to say if they give none. */
export function describeReferences(game: Game, recorded: ReplayInputs): References | undefined {
  const replay = migrateReplay(game, recorded);
  const poses = new Map<string, number[]>();
  const trials = new Map<string, number>();
  const kinds: Kind[] = [];
  const described = new Map<Entity, Referent>();
  const indexOf = birthIndexes();
  const referring = game.actions.filter((declared) => declared.kind === "intent" && declared.shape.holdsEntities);
  const mayRefer = replay.actions.some(
    ({ type, name }) => type === "pose" || (type === "intent" && referring.some((intent) => intent.name === name)),
  );
  if (!mayRefer) return undefined;
  playRewriting(game, replay, (action, sim, lives) => {
    const tried = trials.get(action.name) ?? 0;
    if (action.type === "pose" && game.debug?.poses.has(action.name) && tried < MAX_TRIALS_PER_POSE) {
      trials.set(action.name, tried + 1);
      const places = [...new Set([...(poses.get(action.name) ?? []), ...entityArgumentsOf(sim, action)])];
      if (places.length > 0) poses.set(action.name, places);
    }
    return renumberAction(game, action, poses, (entity) => {
      const life = lives.byEntity.get(entity);
      if (!life || described.has(entity)) return entity;
      if (!kinds.includes(life.kind)) kinds.push(life.kind);
      const name = sim.world.nameOf(entity);
      described.set(entity, {
        entity,
        ...(name !== undefined && { name }),
        born: life.born,
        kind: kinds.indexOf(life.kind),
        ...indexOf(life.kind).placesOf(life),
        values: valuesOf(life).join(""),
      });
      return entity;
    });
  });
  if (described.size === 0) return undefined;
  return {
    poses: [...poses],
    components: game.components.map(({ name }) => name),
    kinds: kinds.map(({ components, paths }) => [[...components], [...paths]]),
    entities: [...described.values()],
  };
}

/** The inputs, migrated, with the number that each described entity has today. Throws if they do not fit the game. */
export function findReferences<Inputs extends ReplayInputs>(game: Game, recorded: Inputs): Renumbered<Inputs> {
  const replay = migrateReplay(game, recorded);
  const { references } = replay;
  if (!references) return { inputs: replay };
  const poses = new Map(references.poses);
  const referents = new Map(references.entities.map((referent) => [referent.entity, referent]));
  const numbers = new Map<Entity, Entity>();
  const indexOf = birthIndexes();
  let lost: LostEntity | undefined;
  const actions = playRewriting(game, replay, (action, sim, lives) => {
    const renumbered = renumberAction(game, action, poses, (entity) => {
      const referent = referents.get(entity);
      if (!referent || numbers.has(entity)) return numbers.get(entity) ?? entity;
      const found =
        (referent.name !== undefined && sim.world.named(referent.name)) ||
        findAgain(referent, { game, references, lives, indexOf });
      if (typeof found === "number") return numbers.set(entity, found).get(entity) as Entity;
      const what = `${action.type === "pose" ? "pose" : "intent"} ${show(action.name)} at tick ${action.tick}`;
      const who = `entity ${entity} (${references.kinds[referent.kind][0].join(", ") || "no components"}; born at tick ${referent.born})`;
      lost ??= { tick: action.tick, reason: `the ${what} meant ${who}, and ${found}` };
      return entity;
    });
    return lost ? undefined : renumbered;
  });
  return { inputs: { ...replay, actions, references: undefined }, lost };
}

/** For a tool that plays a replay: fails if an entity is lost. */
export function withSameEntities<Inputs extends ReplayInputs>(game: Game, replay: Inputs): Inputs {
  const { inputs, lost } = findReferences(game, replay);
  return lost ? fail("bad-replay", lost.reason) : inputs;
}

/** Those inputs, checked and ready to play. Fails if they do not fit the game. */
export function checkRenumbered(game: Game, replay: ReplayInputs): RestartableInputs {
  return unwrap(checkInputs(game, withSameEntities(game, replay)));
}
