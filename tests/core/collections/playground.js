import { createSim, defineGame, resource } from "ticktape";

/** A sim whose `run` does anything inside one tick, and throws what that throws. */
export function playground(declarations) {
  let next;
  const game = defineGame({ id: "playground", ...declarations, stages: { update: [(context) => next(context)] } });
  function runOn(sim, system) {
    let result;
    next = (context) => {
      try {
        result = { value: system(context) };
      } catch (error) {
        result = { error };
      }
    };
    sim.step();
    if (result.error) throw result.error;
    return result.value;
  }
  const sim = createSim(game, { seed: 1 });
  return { game, sim, runOn, run: (system) => runOn(sim, system) };
}

/** The same with one resource, whose view `edit` gets. */
export function holding(fields) {
  const Held = resource("Held", fields);
  const made = playground({ resources: [Held] });
  return { ...made, Held, edit: (change) => made.run(({ world }) => change(world.resource(Held))) };
}
