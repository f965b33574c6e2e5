/**
 * Input made up from a game's declared actions alone. Each seed has its own mix, which changes as the run goes on,
 * so that rare combinations and rare orders come up.
 */
import type { ActionDeclaration, Game, Rng } from "../../core/index.ts";
import { type CheckedAction, checkAction, completeConfig, createRng, type SimReader } from "../../core/internal.ts";
import type { ReplayInputs, TimedAction } from "../../replay/index.ts";
import { chosenIn, inStreamOrder, timedAction } from "../../replay/internal.ts";
import { pointFor, valueFor } from "./values.ts";

/** Chances per tick. With 0 among them, an action is at times left out, which reaches states that it would prevent. */
const RATES = [0, 0, 0.005, 0.02, 0.05, 0.2, 0.5, 0.9];
/** How many ticks a mix lasts. */
const SPELLS = [8, 60, 500, Number.POSITIVE_INFINITY];
/** The chance that a control acts again within a tick: a tap, or one intent twice. */
const REPEATS = [0, 0.05, 0.3];
const POINTER_REACH = [10, 300, 1000, 2000];

export interface RandomRun {
  readonly seed: number;
  readonly ticks: number;
  readonly level?: string | null;
  readonly config?: unknown;
  /** For `fuzzRun`: it takes the bot's legal actions, where the declared ones say too little to make any up. */
  readonly isLegalOnly?: true;
}

/** Gives the next tick's actions. Given the world, it aims them at what is there. */
export type InputSource = (world?: SimReader) => CheckedAction[];

export function randomSource(game: Game, seed: number): InputSource {
  const rng = createRng(seed).fork("input");
  const players = rng.pick([1, 1, 1, 1, 1, 2, 2, 4]);
  const movers = game.actions.flatMap((declaration) =>
    Array.from({ length: players }, (_, player) => moverOf(game, declaration, player, rng)),
  );
  // Seed 1 does a little of everything, so that a single run is already a fair sample.
  const isEven = seed === 1;
  const spell = rng.pick(SPELLS);
  const repeat = rng.pick(REPEATS);
  let rates: number[] = [];
  let tick = 0;
  return (world) => {
    if (tick++ % spell === 0) rates = movers.map(() => (isEven ? 0.05 : rng.pick(RATES)));
    const turns = movers.filter((_, index) => rng.chance(rates[index]));
    return rng.shuffle([...turns, ...turns.filter(() => rng.chance(repeat))]).map((move) => move(world));
  };
}

/** A whole run's input, made without running any of the game's code. */
export function randomInputs(game: Game, run: RandomRun): ReplayInputs {
  const next = randomSource(game, run.seed);
  const actions: TimedAction[] = [];
  for (let tick = 0; tick < run.ticks; tick++) for (const action of next()) actions.push(timedAction(tick, action));
  return generatedInputs(game, run, actions);
}

export function generatedInputs(game: Game, run: RandomRun, actions: readonly TimedAction[]): ReplayInputs {
  const { seed, ticks, level, config } = run;
  const levels = [...game.levels.keys()];
  return {
    game: { id: game.id, version: game.version },
    tickRate: game.tickRate,
    seed,
    level: level ?? (levels.length > 0 ? levels[(seed + levels.length - 1) % levels.length] : null),
    config: chosenIn(game, completeConfig(game, config)),
    start: null,
    length: ticks,
    actions: inStreamOrder(actions),
    crash: null,
    recordedOn: "generated input",
  };
}

/** Gives one control's next action each time it is called. */
function moverOf(
  game: Game,
  declared: ActionDeclaration,
  player: number,
  rng: Rng,
): (world?: SimReader) => CheckedAction {
  const reach = rng.pick(POINTER_REACH);
  let isDown = false;
  function move(world?: SimReader): object {
    switch (declared.kind) {
      case "button":
        isDown = !isDown;
        return { type: isDown ? "press" : "release" };
      case "axis":
        return { type: "axis", value: rng.chance(0.7) ? rng.int(-1, 1) : rng.next() * 2 - 1 };
      case "pointer":
        return { type: "pointer", ...pointFor(reach, rng, world) };
      case "intent": {
        const values = declared.shape.namedFields.map(({ name, field }) => [name, valueFor(field, rng, world)]);
        return { type: "intent", payload: Object.fromEntries(values) };
      }
    }
  }
  return (world) => checkAction(game, { ...move(world), name: declared.name, player });
}
