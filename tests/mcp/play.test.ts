import { expect, test } from "bun:test";
import { join } from "node:path";
import { testIn } from "../support/browsers.ts";
import { COINS_FIXTURE, coinsFiles, ROOT, useProjects } from "../support/project.ts";
import { useAgents } from "./agent.ts";

const makeProject = useProjects();
const connect = useAgents();

test("an agent wins coins through the tools, and leaves a fixture that the command verifies", async () => {
  const project = makeProject(coinsFiles());
  const { call, refusal } = await connect(project);
  expect(await refusal("step")).toContain("call start");
  let status = await call("start", { seed: 7 });
  const { items } = await call("list_actions");
  expect(items).toContainEqual({ kind: "pose", name: "placeCoin", parameters: ["x"] });
  expect(items[0]).toMatchObject({ kind: "axis", name: "moveX", schema: { required: ["value"] } });
  const xOf = async (kind) => (await call("query", { with: [kind] })).items[0]?.components.Position.x;
  while (!status.outcome) {
    const coin = await xOf("Coin");
    await call("dispatch", { name: "moveX", value: coin === undefined ? 0 : Math.sign(coin - (await xOf("Player"))) });
    status = await call("step", { until: "coin", ticks: 60 });
  }
  expect(status).toMatchObject({ outcome: { result: "win" }, stoppedBy: "outcome" });
  expect((await call("read", { name: "score" })).value).toBe(50);
  expect((await call("events", { type: "coin" })).total).toBe(5);
  const changes = await call("watch", { fields: [{ field: "Score.points" }] });
  expect([changes.start[0].value, ...changes.items.map(({ now }) => now)]).toEqual([0, 10, 20, 30, 40, 50]);

  const { file } = await call("save_replay", { name: "won" });
  expect(await refusal("save_replay", { name: "won" })).toContain("exists");
  const command = project.json("verify", file);
  expect(command.code).toBe(0);
  expect((await call("verify", { paths: [file] })).results).toEqual(command.results);
  expect((await call("start", { file })).hash).toBe(status.hash);
});

test("a replay is taken over at a tick with its history, and start and check see changed code", async () => {
  const project = makeProject(coinsFiles());
  const { call } = await connect(project);
  const { hash } = await call("start", { file: COINS_FIXTURE, tick: 100 });
  const posed = await call("pose", { name: "placeCoin", args: [9] });
  await call("set_timescale", { scale: 0.5 });
  await call("step", { ticks: 30 });
  expect(posed.hash).not.toBe(hash);
  expect((await call("play_control", { command: "rewind", tick: 100 })).hash).not.toBe(hash);
  expect((await call("play_control", { command: "rewind", keepPoses: false })).hash).toBe(hash);
  const { file } = await call("save_replay");
  expect(project.json("verify", file).results[0]).toMatchObject({
    ok: true,
    recorded: { firstTick: 0, lastTick: 100 },
  });

  project.edit("game.ts", "* SPEED *", "* (SPEED + Math.random()) *");
  expect((await call("start", { file: COINS_FIXTURE })).divergedAt).toBeGreaterThan(0);
  expect((await call("verify")).ok).toBe(false);
  const { findings } = await call("check");
  expect(findings).toHaveLength(1);
  expect(findings).toEqual(project.json("check").findings);
});

testIn("chromium")("a headless run borrows a page for a picture and a tap", async () => {
  const [module, renderer] = ["game.ts", "pixi/renderer.ts"].map((name) => join(ROOT, "examples/coins", name));
  const config = `export default ${JSON.stringify({ games: [{ module, renderer }] })};`;
  const { call, raw } = await connect(makeProject({ "ticktape.config.ts": config }));
  await call("start");
  const { hash } = await call("step", { ticks: 130 });
  const { content, structuredContent } = await raw("capture");
  expect(content[0]).toMatchObject({ type: "image", data: expect.stringMatching(/^iVBOR/) });
  expect(structuredContent).toBeUndefined();
  expect(content[1].text).toContain(`hash: "${hash}"`);
  expect((await call("tap", { x: 100, y: 0 })).tick).toBe(132);
  expect((await call("save_replay")).summary).toContain("132 ticks");
});
