/** A sim for those who may only look. It has no way to the sim behind it, so not even untyped code can step it or give it input. */
import type { ReadonlySim } from "./sim-api.ts";

export function readOnly<Extra extends object>(sim: ReadonlySim, extra = {} as Extra): ReadonlySim & Extra {
  return Object.freeze<ReadonlySim & Extra>({
    ...extra,
    game: sim.game,
    world: sim.world,
    time: sim.time,
    get tick() {
      return sim.tick;
    },
    get seed() {
      return sim.seed;
    },
    get level() {
      return sim.level;
    },
    get config() {
      return sim.config;
    },
    get outcome() {
      return sim.outcome;
    },
    hash: () => sim.hash(),
    events: (filter) => sim.events(filter),
    snapshot: () => sim.snapshot(),
    diagnostics: () => sim.diagnostics(),
  });
}
