import { expect, test } from "bun:test";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";
import { useAgents } from "./agent.ts";

const project = useProjects();
const connect = useAgents();

/** Cancels the tool once the game has said, by a file, that it is under way. */
async function cancelled({ client }, { has }, name, input) {
  const stop = new AbortController();
  const call = client.callTool({ name, arguments: input }, { signal: stop.signal }).catch(() => "cancelled");
  while (!has("running")) await Bun.sleep(20);
  stop.abort();
  expect(await call).toBe("cancelled");
}

function coinsThat(code) {
  const coins = project(coinsFiles());
  const mark = `require("node:fs").writeFileSync(${JSON.stringify(coins.path("running"))}, "");`;
  coins.edit("game.ts", "function dropCoin", `function dropCoin() { ${mark} ${code} }\nfunction unused`);
  return coins;
}

test("a cancelled step stops at a whole tick, short of its goal", async () => {
  const coins = coinsThat("Bun.sleepSync(50);");
  const agent = await connect(coins);
  await agent.call("start");
  await cancelled(agent, coins, "step", { ticks: 12_000 });
  const { tick } = await agent.call("play_control", { command: "status" });
  expect(tick).toBeGreaterThanOrEqual(120);
  expect(tick).toBeLessThan(12_000);
  expect(await agent.call("step", { ticks: 1200 })).toMatchObject({
    tick: tick + 1200,
    stepped: 1200,
    stoppedBy: "ticks",
  });
});

test.each([
  ["step", { ticks: 500 }, 119],
  ["verify", { paths: [COINS_FIXTURE] }, 0],
])("a cancelled %s that hangs does not hold up the next call", async (name, input, tick) => {
  const coins = coinsThat("for (;;);");
  const agent = await connect(coins, "--timeout", "3600");
  await agent.call("start");
  await cancelled(agent, coins, name, input);
  expect(await agent.call("play_control", { command: "status" })).toMatchObject({ tick });
});
