/** Reach the goal before nightfall, by sure steps or by dice. */
import { action, defineGame, field, resource } from "ticktape";

const Trail = resource("Trail", { x: field.f64 });
const Go = action.intent("go", { dice: field.bool });

function walk({ world, input, rng, time, config, end }) {
  const trail = world.resource(Trail);
  for (const { dice } of input.intents(Go)) trail.x += dice ? rng.int(0, 4) : 2;
  if (trail.x >= config.goal) end({ result: "win" });
  if (time.tick >= config.hours) end({ result: "loss" });
}

export default defineGame({
  id: "trail",
  config: { goal: field.i32.default(20), hours: field.i32.default(30) },
  resources: [Trail],
  actions: [Go],
  stages: { update: [walk] },
  bot: {
    legalActions: () => [false, true].map((dice) => ({ type: "intent", name: "go", payload: { dice } })),
    evaluate: ({ world, config }) => ({ margins: {}, progress: world.resource(Trail).x / config.goal }),
    weights: {},
    cohorts: { slow: { goal: 40, hours: 90 } },
  },
});
