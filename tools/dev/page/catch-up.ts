/** Plays a run's inputs into a live sim, on whatever code that has, so that its recorder holds the whole run again. */
import type { Simulation } from "../../../src/core/internal.ts";
import type { ReplayInputs } from "../../../src/replay/index.ts";
import { checkInputs, lastTickOf, Playback } from "../../../src/replay/internal.ts";
import { attempt, messageOf } from "../../../src/values/internal.ts";

/** A run that crashed is asked for the tick that it crashed in, to show whether the edit has mended that. */
export function goalOf(inputs: ReplayInputs): number {
  return inputs.crash?.tick ?? lastTickOf(inputs);
}

/** Returns what stopped it short of its goal, if anything did. */
export function catchUp(sim: Simulation, inputs: ReplayInputs): string | undefined {
  const read = checkInputs(sim.game, inputs);
  if (!read.ok) return read.error.message;
  const goal = goalOf(inputs);
  const played = attempt(() => {
    read.value.restart(sim);
    new Playback(read.value, { sim }).playTo().orThrow();
  });
  if (!played.ok) return messageOf(played.error);
  if (sim.tick < goal) return `the run now ends at tick ${sim.tick}, in "${sim.outcome?.result}"`;
  // The new page will never hear of the release of a key that was down on the old one.
  const { controls } = sim;
  for (const { type, name, player } of [...controls.held(), ...controls.pending]) {
    if (type === "press") sim.release(name, player);
    if (type === "axis") sim.setAxis(name, 0, player);
  }
  return undefined;
}
