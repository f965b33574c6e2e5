/** Lets a policy play a sim. */
import type { Game } from "../core/declare/game.ts";
import { expectArray, expectFunction, expectInteger } from "../core/expect.ts";
import { attempt, fail, messageOf } from "../core/failure.ts";
import type { Sim } from "../core/sim/sim-api.ts";
import { createRng } from "../core/state/rng.ts";
import { hashText, low32 } from "../core/xxh64.ts";
import type { Policy } from "./policy.ts";

/** Plays until the run ends, or for `maxTicks` ticks. The policy's generator follows from the sim's seed. */
export function playPolicy<G extends Game>(sim: Sim<G>, policy: Policy<G>, maxTicks: number): void {
  expectFunction(policy, "the policy");
  const lastTick = sim.tick + expectInteger(maxTicks, "the number of ticks to play", 0);
  const rng = createRng(low32(hashText(`policy ${sim.seed}`)));
  while (sim.tick < lastTick && sim.outcome === null) {
    const { world, tick, level, config } = sim;
    const decided = attempt(() => {
      const actions = policy({ world, tick, level, config, rng }) ?? [];
      expectArray(actions, "what it returns");
      for (const action of actions) sim.act(action);
    });
    if (!decided.ok) {
      fail("bad-call", `the policy failed at tick ${tick}: ${messageOf(decided.error)}`, { cause: decided.error });
    }
    sim.step();
  }
}
