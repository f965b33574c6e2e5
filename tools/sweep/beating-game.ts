/**
 * In a game's process: a game that keeps the heartbeat going. A sim's probes do not follow it into the forks that a
 * bot thinks in, so the beats are part of the game. Where other tasks put the tick, these put the play-out's position.
 */
import type { Bot } from "../../src/core/declare/bot.ts";
import type { Game } from "../../src/core/declare/game.ts";
import type { Probe } from "../../src/core/sim/run-systems.ts";
import { beat } from "../processes/heartbeat.ts";

/** A beat is a system call, and costs a good part of a small tick. */
const QUICK_BEAT_MS = 1;

export class BeatingGame {
  position = 0;
  /** Beats at the start of a tick if it has not just done so, which is enough to tell a long search from a hang. */
  readonly quick: Game;
  /** Beats before every piece of game code, so that a hang or an exit has a name. */
  readonly exact: Game;
  /** For `setup` and the levels. */
  readonly probe: Probe = { enter: (system) => beat(system, this.position) };
  #nextBeatMs = 0;

  constructor(game: Game, bot: Bot) {
    const pulse = { name: "heartbeat", run: () => this.#beatIfDue() };
    this.quick = { ...game, schedule: [pulse, ...game.schedule] };
    this.exact = {
      ...game,
      schedule: game.schedule.map((system) => ({ ...system, run: this.#named(system.name, system.run) })),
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

  #beatIfDue(): void {
    const nowMs = performance.now();
    if (nowMs < this.#nextBeatMs) return;
    this.#nextBeatMs = nowMs + QUICK_BEAT_MS;
    beat();
  }

  #named<Context, Value>(name: string, run: (context: Context) => Value): (context: Context) => Value {
    return (context) => {
      beat(name, this.position);
      return run(context);
    };
  }
}
