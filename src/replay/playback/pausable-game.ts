/**
 * A game that can stop in a debugger, once, just before one of its systems. It wraps the systems and is no probe, since
 * several steps through the engine lie between a probe and the game's code.
 */
import type { Game, System } from "../../core/index.ts";

export class PausableGame {
  /** Plays as the given game does. */
  readonly game: Game;
  /** What it can pause before, in the order of running. */
  readonly systems: string[] = [];
  /** Set it to pause there. With no system, that is before the tick's first. It is cleared as it pauses. */
  due: { readonly tick: number; readonly system?: string } | undefined;

  constructor(game: Game) {
    this.game = {
      ...game,
      setup: game.setup && this.#pausable("setup", game.setup),
      levels: new Map([...game.levels].map(([level, fill]) => [level, this.#pausable(`level ${level}`, fill)])),
      schedule: game.schedule.map(({ name, run }) => ({ name, run: this.#pausable(name, run) })),
    };
  }

  #pausable(name: string, yourSystem: System): System {
    this.systems.push(name);
    return (context) => {
      if (this.due?.tick === context.time.tick && (this.due.system ?? name) === name) {
        this.due = undefined;
        // biome-ignore lint/suspicious/noDebugger: the user asked to stop here. Step into the call below.
        debugger;
      }
      return yourSystem(context);
    };
  }
}
