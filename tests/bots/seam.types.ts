/** Only compiled: what must pass the type checker, and what must not. */
import { action, createSim, defineGame, field } from "ticktape";
import { type BotPolicy, clairvoyant, honest, playOut } from "ticktape/bots";

const Jump = action.button("jump");
const Take = action.intent("take", { count: field.i32 });
const parts = { id: "typed", actions: [Jump, Take], config: { lives: field.i32 }, stages: {} };

const game = defineGame({
  ...parts,
  bot: {
    legalActions: ({ config }) => [
      [],
      { type: "press", name: "jump" },
      [{ type: "intent", name: "take", payload: { count: config.lives } }],
    ],
    evaluate: ({ config }) => ({ margins: { lives: config.lives / 3 } }),
    weights: { lives: 1 },
    cohorts: { easy: { lives: 9 } },
  },
});

defineGame({
  ...parts,
  bot: { legalActions: () => [{ type: "press", name: "jump" }], evaluate: () => ({ margins: {} }), weights: {} },
});

const careful: BotPolicy = {
  name: "careful",
  begin: () => (turn) =>
    turn.choices.find((choice) => {
      const sim = turn.imagine();
      for (const action of choice) sim.act(action);
      sim.step();
      return sim.outcome === null;
    }) ?? turn.rng.pick(turn.choices),
};

for (const policy of [careful, honest({ depth: 2 }), clairvoyant()]) playOut(createSim(game, { seed: 1 }), policy);

defineGame({
  ...parts,
  bot: {
    // @ts-expect-error There is no such action.
    legalActions: () => [{ type: "press", name: "jmup" }],
    // @ts-expect-error There is no such setting.
    evaluate: ({ config }) => ({ margins: { lives: config.lifes } }),
    weights: {},
    // @ts-expect-error Nor here.
    cohorts: { easy: { lifes: 9 } },
  },
});
