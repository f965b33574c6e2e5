import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const FILE = "fixtures/replays/buy.replay.json";
const GAME = `import { action, defineGame, field, resource } from "ticktape";
const Buy = action.intent("buy");
const Bag = resource("Bag", { items: field.i32 });
export default defineGame({
  id: "shop", version: 1, actions: [Buy], resources: [Bag], levels: { town() {} },
  stages: { update: [function buy({ world, input }) { world.resource(Bag).items += input.intents(Buy).length; }] },
});`;
const MIGRATION = `version: 2, migrations: { 2: { inputs: (old) => JSON.parse(JSON.stringify(old).replaceAll(FROM, TO)) } }`;

test.each([
  ["buy", "order"],
  ["town", "city"],
])("update --refactor rewrites %s as %s, given a migration", (from, to) => {
  const shop = project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": GAME,
    "policy.ts": 'export default () => [{ type: "intent", name: "buy" }];',
  });
  expect(shop.run("record", "--policy", "policy.ts", "--seed", "1", "--ticks", "5", "--out", FILE)).toMatchObject({
    code: 0,
  });
  shop.edit("game.ts", from, to);
  const refused = shop.run("verify");
  expect(refused.out + refused.err).toContain("a migration of inputs");
  shop.edit("game.ts", "version: 1", MIGRATION.replace("FROM", `"${from}"`).replace("TO", `"${to}"`));
  expect(shop.run("update", "--refactor")).toMatchObject({ code: 0 });
  expect(shop.read(FILE)).toContain(`"${to}"`);
  expect(shop.read(FILE)).not.toContain(`"${from}"`);
  expect(shop.run("verify").code).toBe(0);
});
