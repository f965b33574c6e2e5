/** Games that beat by themselves. A sim's probes do not follow it into the forks that a bot thinks in; these beats do. */
import type { Game, ReadContext } from "../../../src/core/index.ts";
import { INVARIANTS } from "../../../src/replay/internal.ts";
import { beat } from "./heartbeat.ts";

/** A beat is a system call, and costs a good part of a small tick. */
const PULSE_MS = 1;

/** Beats before every system, invariant and function of the bot, so that a hang has a name. `placeOf` gives the tick. */
export function withHeartbeat(game: Game, placeOf = ({ time }: ReadContext): number => time.tick): Game {
  const { schedule, invariants, bot } = game;
  function named<Context extends ReadContext, Value>(name: string, run: (context: Context) => Value): typeof run {
    return (context) => {
      beat(name, placeOf(context));
      return run(context);
    };
  }
  return {
    ...game,
    schedule: schedule.map((system) => ({ ...system, run: named(system.name, system.run) })),
    invariants: new Map([...invariants].map(([name, holds]) => [name, named(INVARIANTS, holds)])),
    bot: bot && {
      ...bot,
      legalActions: named("bot.legalActions", bot.legalActions),
      evaluate: named("bot.evaluate", bot.evaluate),
      determinize: bot.determinize && named("bot.determinize", bot.determinize),
      turns: bot.turns && named("bot.turns", bot.turns),
    },
  };
}

/** Beats at the start of a tick if it has not just done so, which is enough to tell a long search from a hang. */
export function withPulse(game: Game): Game {
  let nextMs = 0;
  function run(): void {
    const nowMs = performance.now();
    if (nowMs < nextMs) return;
    nextMs = nowMs + PULSE_MS;
    beat();
  }
  return { ...game, schedule: [{ name: "heartbeat", run }, ...game.schedule] };
}
