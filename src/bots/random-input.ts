/** Input made up from a game's declared actions alone. Each seed has its own mix, so that rare combinations come up. */
import type { ActionDeclaration, CheckedAction } from "../core/declare/action.ts";
import type { Field } from "../core/declare/field.ts";
import type { Game } from "../core/declare/game.ts";
import { attempt } from "../core/failure.ts";
import { toPortable } from "../core/portable.ts";
import { type FieldValues, portableAction } from "../core/snapshot/snapshot.ts";
import { checkAction } from "../core/state/check-action.ts";
import { createRng, type Rng } from "../core/state/rng.ts";
import { inStreamOrder, type ReplayInputs, type TimedAction } from "../replay/replay.ts";

/** Chances per tick. With 0 among them, some runs leave an action out altogether, which reaches states that it would prevent. */
const RATES = [0, 0.005, 0.02, 0.05, 0.2, 0.5];
const POINTER_REACH = [10, 300, 1000, 2000];

export interface RandomRun {
  readonly seed: number;
  readonly ticks: number;
  readonly level?: string | null;
  readonly config?: unknown;
}

export function randomInputs(game: Game, { seed, ticks, level, config }: RandomRun): ReplayInputs {
  const rng = createRng(seed).fork("input");
  const actions: TimedAction[] = [];
  const players = rng.chance(0.25) ? 2 : 1;
  for (const declaration of game.actions) {
    for (let player = 0; player < players; player++) {
      // Seed 1 does a little of everything, so that a single run is already a fair sample.
      const rate = seed === 1 ? 0.05 : rng.pick(RATES);
      const next = moverOf(game, declaration, player, rng);
      for (let tick = 0; tick < ticks; tick++) if (rng.chance(rate)) actions.push({ tick, ...portableAction(next()) });
    }
  }
  const levels = [...game.levels.keys()];
  return {
    game: { id: game.id, version: game.version },
    tickRate: game.tickRate,
    seed,
    level: level ?? (levels.length > 0 ? levels[(seed + levels.length - 1) % levels.length] : null),
    config: toPortable(game.configShape.complete(config)) as FieldValues,
    start: null,
    length: ticks,
    actions: inStreamOrder(rng.shuffle(actions)),
    crash: null,
    recordedOn: "generated input",
  };
}

/** Gives one control's next action each time it is called. */
function moverOf(game: Game, declaration: ActionDeclaration, player: number, rng: Rng): () => CheckedAction {
  const reach = rng.pick(POINTER_REACH);
  const coordinate = (): number => (rng.next() * 1.2 - 0.2) * reach;
  let isDown = false;
  function move(): object {
    switch (declaration.kind) {
      case "button":
        isDown = !isDown;
        return { type: isDown ? "press" : "release" };
      case "axis":
        return { type: "axis", value: rng.chance(0.7) ? rng.int(-1, 1) : rng.next() * 2 - 1 };
      case "pointer":
        return { type: "pointer", x: coordinate(), y: coordinate() };
      case "intent":
        return {
          type: "intent",
          payload: Object.fromEntries(declaration.shape.slots.map(({ name, field }) => [name, valueFor(field, rng)])),
        };
    }
  }
  return () => checkAction(game, { ...move(), name: declaration.name, player });
}

/** Mostly small, as real slots, cells and entities are, and now and then out of the ordinary. */
function valueFor(field: Field, rng: Rng): unknown {
  if (field.options) return rng.pick(field.options);
  const small = rng.int(0, rng.pick([3, 10, 100]));
  switch (field.kind) {
    case "f64":
      return rng.chance(0.5) ? small : (rng.next() * 2 - 0.5) * small;
    case "i32":
      return rng.chance(0.05) ? -1 : small;
    case "int": {
      const value = (field.initial as number) + (rng.chance(0.2) ? -small : small);
      return attempt(() => field.toCell(value, "")).ok ? value : field.initial;
    }
    case "entity":
      return small;
    case "string":
      return rng.pick([field.initial, "a", "b", String(small)]);
    default:
      return field.initial;
  }
}
