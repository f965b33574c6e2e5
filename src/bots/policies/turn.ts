/** What a bot's policy is given. Nothing in it leads to the real sim or to its random streams. */

import type { Rng, Sim } from "../../core/index.ts";
import { disposingAfter, expectSavable, MAX_SEED, type Simulation, type StateImage } from "../../core/internal.ts";
import { raise } from "../../values/internal.ts";
import { botOf, type Choice } from "./choices.ts";

export interface Turn {
  /** At least two. The policy returns one of them. */
  readonly choices: readonly Choice[];
  readonly rng: Rng;
  /** One world that the player might be in, to try things on. Each call draws another, and reuses the same sim. */
  imagine(): Sim;
}

export interface BotPolicy {
  readonly name: string;
  /** Called once per play-out. What it returns may remember earlier turns. */
  begin(): (turn: Turn) => Choice;
}

/** Returns a function that gives `choose` one turn in the real sim's present state. */
export function turnsFor(
  real: Simulation,
  rng: Rng,
  choose: (turn: Turn) => Choice,
): (choices: readonly Choice[]) => Choice {
  const { determinize } = botOf(real.game);
  const guess = determinize ? [{ name: "bot.determinize", run: determinize }] : [];
  let copy: Simulation | undefined;
  let image: StateImage | undefined;
  // The copy serves every turn, but holds no instance of an external while the real sim runs.
  const instances = {
    dispose(): void {
      copy?.externals.unload();
      real.externals.reclaim();
    },
  };
  return (choices) => {
    let isCaptured = false;
    function imagine(): Sim {
      expectSavable(real.game, "let a bot look ahead");
      if (!isCaptured) image = real.capture(image);
      isCaptured = true;
      copy ??= real.fork();
      copy.restore({ ...(image as StateImage), seed: rng.int(0, MAX_SEED), draws: [] });
      const error = copy.run(guess);
      return error ? raise(error) : copy;
    }
    return disposingAfter(instances, () => choose(Object.freeze({ choices, rng, imagine })));
  };
}

/** The baseline: any legal choice, each as likely as the next. */
export function random(): BotPolicy {
  const choose = ({ rng, choices }: Turn): Choice => rng.pick(choices);
  return { name: "random", begin: () => choose };
}
