/** Lets a policy play a sim. */
import type { ActionOf, Game, ReadonlySim, Rng, Sim } from "../../core/index.ts";
import { createRng, hashText, low32 } from "../../core/internal.ts";
import { expectArray, expectFunction, expectInteger, failingAt } from "../../values/internal.ts";

/** Plays until the run ends, or for `maxTicks` ticks. The policy's generator follows from the sim's seed. */
export function playPolicy<G extends Game>(sim: Sim<G>, policy: Policy<G>, maxTicks: number): void {
  expectFunction(policy, "the policy");
  const lastTick = sim.tick + expectInteger(maxTicks, "the number of ticks to play", 0);
  const rng = createRng(low32(hashText(`policy ${sim.seed}`)));
  while (sim.tick < lastTick && sim.outcome === null) {
    const { world, tick, level, config } = sim;
    failingAt(`the policy failed at tick ${tick}`, "bad-call", () => {
      const actions = policy({ world, tick, level, config, rng }) ?? [];
      expectArray(actions, "what it returns");
      for (const action of actions) sim.act(action);
    });
    sim.step();
  }
}

/** A policy plays a game: it looks, and answers with actions. */
export interface PolicyContext<G extends Game = Game>
  extends Pick<ReadonlySim<G>, "world" | "tick" | "level" | "config"> {
  /** The policy's own generator. Drawing from it leaves the game's streams alone. */
  readonly rng: Rng;
}

/** Called before each tick. A button stays down, and an axis or a pointer stays put, until an action moves it. */
export type Policy<G extends Game = Game> = (context: PolicyContext<G>) => readonly ActionOf<G>[] | undefined;
