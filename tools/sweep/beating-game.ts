/**
 * In a game's process: a game that keeps the heartbeat going. A sim's probes do not follow it into the forks that a
 * bot thinks in, so the beats are part of the game. Where other tasks put the tick, these put the play-out's position.
 */
import type { Bot } from "../../src/core/declare/bot.ts";
import type { Game } from "../../src/core/declare/game.ts";
import type { Probe } from "../../src/core/sim/run-systems.ts";
import { beat } from "../processes/heartbeat.ts";

export class BeatingGame {
  position = 0;
  /** Beats once a tick, which is enough to tell a long search from a hang. */
  readonly quick: Game;
  /** Beats before every piece of game code, so that a hang or an exit has a name. */
  readonly exact: Game;
  /** For `setup` and the levels. */
  readonly probe: Probe = { enter: (system) => beat(system, this.position) };

  constructor(game: Game, bot: Bot) {
    const schedule = game.schedule.map((system) => ({ ...system, run: this.#named(system.name, system.run) }));
    this.quick = { ...game, schedule: [...schedule.slice(0, 1), ...game.schedule.slice(1)] };
    this.exact = {
      ...game,
      schedule,
      invariants: new Map([...game.invariants].map(([name, holds]) => [name, this.#named("invariants", holds)])),
      bot: {
        ...bot,
        legalActions: this.#named("bot.legalActions", bot.legalActions),
        evaluate: this.#named("bot.evaluate", bot.evaluate),
        determinize: bot.determinize && this.#named("bot.determinize", bot.determinize),
        turns: bot.turns && this.#named("bot.turns", bot.turns),
      },
    };
  }

  #named<Context, Value>(name: string, run: (context: Context) => Value): (context: Context) => Value {
    return (context) => {
      beat(name, this.position);
      return run(context);
    };
  }
}
