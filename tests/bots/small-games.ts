/** Games of a few lines, each made to ask one thing of a policy. A move is a number, and takes one tick. */
import { action, createSim, defineGame, field, resource } from "ticktape";
import { playOut } from "ticktape/bots";
import { record } from "ticktape/replay";

export const State = resource("State", {
  x: field.i32,
  health: field.i32.default(10),
  tools: field.i32,
  secret: field.i32,
});
const Move = action.intent("move", { n: field.i32 });

export const move = (n) => ({ type: "intent", name: "move", payload: { n } });

export function smallGame({ moves = [0, 1], apply, evaluate = () => ({}), bot = {}, ...rest }) {
  function play(context) {
    for (const { n } of context.input.intents(Move)) apply(context.world.resource(State), n, context);
  }
  return defineGame({
    id: "small",
    resources: [State],
    actions: [Move],
    stages: { update: [play] },
    bot: {
      legalActions: () => moves.map(move),
      evaluate({ world }) {
        const state = world.resource(State);
        return { margins: { health: state.health / 10 }, ...evaluate(state) };
      },
      weights: { health: 1 },
      ...bot,
    },
    ...rest,
  });
}

/** Rest, walk or leap to 30 before tick 60. The further the step, the worse the fall may be. */
export const climb = smallGame({
  moves: [0, 1, 3],
  apply(state, n, { rng, time, end }) {
    state.x += n;
    state.health = Math.min(state.health + (n === 0 ? 2 : -rng.int(0, 2 * n)), 10);
    if (state.health <= 0) end({ result: "loss", cause: "fell", phase: "climb" });
    if (state.x >= 30) end({ result: "win" });
    if (time.tick >= 60) end({ result: "loss", cause: "night", phase: "climb" });
  },
  evaluate: ({ x }) => ({ progress: x / 30 }),
});

/** One guess at a coin that is tossed after it. */
export const toss = smallGame({
  apply: (_state, n, { rng, end }) => end({ result: n === rng.fork("coin").int(0, 1) ? "win" : "loss" }),
});

export function run(game, policy, { seed = 0, ...options } = {}) {
  const sim = createSim(game, { seed });
  const recorder = record(sim);
  const played = playOut(sim, policy, options);
  const replay = recorder.finish();
  return { ...played, sim, replay, moves: replay.actions.map(({ payload }) => payload.n) };
}

export function wins(game, policy, seeds) {
  return Array.from({ length: seeds }, (_, seed) => run(game, policy, { seed })).filter(
    ({ result }) => result === "win",
  ).length;
}
