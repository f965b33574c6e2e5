import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";
import { useAgents } from "./agent.ts";

const makeProject = useProjects();
const connect = useAgents();

const FILES = {
  "ticktape.config.ts": `process.stdout.write("noise\\n"); export default { games: [{ module: "game.ts" }] };`,
  "game.ts": `
    import { action, component, defineGame, field } from "ticktape";
    const Cell = component("Cell", { n: field.i32, text: field.string });
    const Hit = action.intent("hit", { who: field.entity });
    const [Throw, Hang, Exit] = ["throw", "hang", "exit"].map(action.button);
    function trouble({ world, input, time, emit }) {
      for (const { who } of input.intents(Hit)) emit("hit", ++world.get(who, Cell).n);
      if (time.tick === 1) { console.log("noise"); process.stdout.write("noise\\n"); }
      if (time.tick < 20) return;
      if (input.held(Throw)) throw new Error("boom");
      if (input.held(Exit)) process.exit(3);
      while (input.held(Hang));
    }
    export default defineGame({
      id: "trouble", tickRate: 60, components: [Cell], actions: [Hit, Throw, Hang, Exit],
      config: { cells: field.i32 },
      setup({ world, config }) {
        world.setName(world.spawn(Cell({ text: "x".repeat(config.cells * 10) })), "hero");
        for (let n = 1; n < config.cells; n++) world.spawn(Cell({ n }));
      },
      stages: { update: [trouble] },
      debug: { readings: { pid: () => process.pid, all: ({ world }) => world.entities() } },
    });`,
};

test("wrong names list the right ones, entities go by name, and prints stay off the protocol", async () => {
  const { call, refusal, protocolErrors } = await connect(makeProject(FILES));
  await call("start");
  expect(await refusal("start", { game: "nope" })).toContain("trouble");
  expect(await refusal("dispatch", { name: "nope" })).toContain("exit, hang, hit, throw");
  expect(await refusal("dispatch", { name: "hit", value: 1 })).toContain("payload");
  expect(await refusal("dispatch", { name: "hit", payload: { who: "nope" } })).toContain("hero");
  expect(await refusal("read", { name: "nope" })).toContain("pid, all");
  expect(await refusal("query", { with: ["Nope"] })).toContain("Cell");
  expect(await refusal("watch", { fields: [{ entity: "hero", field: "Cell.m" }] })).toContain("nearest: Cell.n");
  expect(await refusal("step", { tick: 5 })).toContain("ticks, until");
  expect(await refusal("step", { ticks: 1e12 })).toContain("100000");
  expect(await refusal("capture")).toContain("no renderer");
  await call("dispatch", { name: "hit", payload: { who: "hero" } });
  expect(await call("step", { until: "hit" })).toMatchObject({ tick: 1, events: { items: [{ payload: 1 }] } });
  expect(protocolErrors).toEqual([]);
});

test.each(["throw", "hang", "exit"])("a game that does %s is a tool error, and its run is kept", async (name) => {
  const { call, refusal } = await connect(makeProject(FILES), "--timeout", name === "hang" ? "3" : "10");
  await call("start");
  await call("dispatch", { name: "hit", payload: { who: "hero" } });
  await call("step", { ticks: 5 });
  await call("dispatch", { name, state: "press" });
  const message = await refusal("step", { ticks: 100 });
  expect(message).toContain("tick 20");
  expect(message).toContain("trouble");
  expect((await call("save_replay")).summary).toContain("19 ticks");
  expect(await refusal("save_replay", { proves: ["boom"] })).toContain(name === "throw" ? "a crash" : "does not prove");
  await call("play_control", { command: "rewind", tick: 5 });
  expect((await call("step", { ticks: 100 })).tick).toBe(105);
  expect((await call("query", { entity: "hero" })).items[0].components.Cell.n).toBe(1);
});

test("10,000 entities come in small pages that miss none", async () => {
  const { call, raw } = await connect(makeProject(FILES));
  await call("start", { config: { cells: 10_000 } });
  expect(JSON.stringify(await raw("query", { limit: 200 })).length).toBeLessThan(40_000);
  expect(await call("read", { name: "all" })).toMatchObject({ total: 10_000, nextOffset: 50 });
  const ids = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await call("query", { offset, limit: 200 });
    ids.push(...page.items.map(({ id }) => id));
    offset = page.nextOffset;
  }
  expect(ids).toEqual(Array.from({ length: 10_000 }, (_, index) => index + 1));
});

test("no path leaves the project, by dots or by a link", async () => {
  const outside = makeProject(coinsFiles());
  const project = makeProject({
    "ticktape.config.ts": FILES["ticktape.config.ts"],
    "game.ts": outside.read("game.ts"),
  });
  symlinkSync(outside.path("fixtures"), project.path("fixtures"), "junction");
  const { call, refusal } = await connect(project);
  await call("start");
  await call("step");
  for (const [tool, input] of [
    ["start", { file: outside.path(COINS_FIXTURE) }],
    ["start", { file: COINS_FIXTURE }],
    ["verify", {}],
    ["check", { paths: [".."] }],
    ["save_replay", {}],
  ])
    expect(await refusal(tool, input)).toContain("outside the project");
});

test("a game that is stuck in a loop ends with the server", async () => {
  const { call, raw, client } = await connect(makeProject(FILES));
  await call("start");
  const { value: pid } = await call("read", { name: "pid" });
  await call("dispatch", { name: "hang", state: "press" });
  raw("step", { ticks: 100 }).catch(() => {});
  await Bun.sleep(300);
  await client.close();
  const isAlive = () => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };
  for (let tries = 0; tries < 100 && isAlive(); tries++) await Bun.sleep(50);
  expect(isAlive()).toBe(false);
});
