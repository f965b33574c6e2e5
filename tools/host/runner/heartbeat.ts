/**
 * The one heartbeat, in any engine. Before each piece of game code runs, its name and tick go into a few bytes that the
 * runner can read from outside. So the place is exact even if that code never returns, or kills its process.
 */
import type { Game, ReadContext } from "../../../src/core/index.ts";
import { BEAT_BYTES, COUNT, ITEM, NAME_AT, NAME_BYTES, TICK } from "./beat.ts";

let bytes: Uint8Array = new Uint8Array(BEAT_BYTES);
let numbers = new Float64Array(bytes.buffer, 0, NAME_AT / 8);
let flush: (() => void) | undefined;
const names = new Map<string, Uint8Array>();
const beating = new WeakMap<Game, Game>();

/** Beats go to `shared` from now on. If the runner cannot see those bytes, `send` hands them over. */
export function beatInto(shared: Uint8Array, send?: () => void): void {
  [bytes, numbers, flush] = [shared, new Float64Array(shared.buffer, shared.byteOffset, NAME_AT / 8), send];
}

/** With no arguments, it says that no game code is running. */
export function beat(system = "", tick = 0): void {
  let name = names.get(system);
  if (!name) {
    name = new TextEncoder().encode(system).subarray(0, BEAT_BYTES - NAME_AT);
    names.set(system, name);
  }
  bytes.set(name, NAME_AT);
  numbers[NAME_BYTES] = name.length;
  numbers[TICK] = tick;
  numbers[COUNT]++;
  flush?.();
}

/** For a task that works through a list: a stop from now on has this index. With none, it has no index. */
export function beginItem(index = -1): void {
  numbers[ITEM] = index + 1;
}

/** The same game, whose every sim beats, forks included, and whose bot does. It is made once, so that optimised code stays valid. */
export function withHeartbeat(game: Game): Game {
  const { probes, bot } = game;
  const made: Game = beating.get(game) ?? {
    ...game,
    probes: [{ enter: (system, state) => beat(system, state.tick) }, ...probes],
    bot: bot && {
      ...bot,
      legalActions: named("bot.legalActions", bot.legalActions),
      evaluate: named("bot.evaluate", bot.evaluate),
      determinize: bot.determinize && named("bot.determinize", bot.determinize),
      turns: bot.turns && named("bot.turns", bot.turns),
    },
  };
  beating.set(game, made);
  return made;
}

function named<Context extends ReadContext, Value>(name: string, run: (context: Context) => Value): typeof run {
  return (context) => {
    beat(name, context.time.tick);
    return run(context);
  };
}
