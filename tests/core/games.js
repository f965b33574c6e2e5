/** Games that the core's tests share. */
import { action, component, createSim, defineGame, field, resource, restoreSim, without } from "ticktape";

export const Jump = action.button("jump");
export const Move = action.axis("move");
export const Aim = action.pointer("aim");
export const Buy = action.intent("buy", { item: field.string, extra: field.json(null) });
export const actions = [Jump, Move, Aim, Buy];

export const Body = component("Body", { x: field.f64, n: field.i32 });
export const Note = component("Note", { text: field.string, data: field.json(null) });
export const Link = component("Link", { to: field.entity, on: field.bool, mode: field.enum("idle", "run", "hide") });
export const Tag = component("Tag");
export const Log = resource("Log", { sum: field.f64, data: field.json([]) });
export const components = [Body, Note, Link, Tag];

export const gameOf = (parts) =>
  defineGame({ id: "test", components, resources: [Log], actions, stages: {}, ...parts });
export const simOf = (...systems) => createSim(gameOf({ stages: { update: systems } }), { seed: 1 });
export const throughFile = (snapshot) => JSON.parse(Buffer.from(JSON.stringify(snapshot)).toString());

export function reload(sim) {
  const result = restoreSim(sim.game, throughFile(sim.snapshot()));
  if (!result.ok) throw result.error;
  return result.value;
}

/** Runs `work` as the one system of one tick, and throws what it threw. */
export function inTick(work) {
  const sim = simOf(work);
  const error = errorOf(() => sim.step());
  if (error) throw error.cause;
  return sim;
}

export function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

export function future(sim, ticks) {
  return Array.from({ length: ticks }, () => {
    sim.step();
    return sim.hash();
  });
}

function listen({ world, input }) {
  const log = world.resource(Log);
  for (const player of [0, 1]) {
    const buttons = input.held(Jump, player) + 2 * input.pressed(Jump, player) + 4 * input.released(Jump, player);
    log.sum = log.sum * 0.75 + buttons + input.axis(Move, player) + input.pointer(Aim, player).x;
    for (const order of input.intents(Buy, player)) world.spawn(Note({ text: order.item, data: order.extra }));
  }
}

function churn({ world, rng }) {
  for (let left = rng.fork("births").int(0, 40); left > 0; left--) {
    world.spawn(Body({ x: rng.next() }), Link({ mode: rng.pick(["run", "hide"]) }));
  }
  let previous = 0;
  world.each([Body, Link, without(Note)], (body, link, entity) => {
    body.x += world.resource(Log).sum;
    body.n++;
    link.to = previous;
    link.on = !link.on;
    previous = entity;
    if (!world.remove(entity, Tag)) world.add(entity, Tag());
    if (rng.fork("deaths").chance(0.3)) world.despawn(entity);
  });
}

/** Every kind of state feeds its future, and it despawns enough to compact every few ticks. */
export const busy = gameOf({
  setup: ({ world }) => void world.spawn(Note({ text: "first", data: { b: [-0], a: 1 } })),
  stages: { input: [listen], update: [churn] },
});
