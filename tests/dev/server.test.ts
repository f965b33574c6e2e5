import { afterAll, beforeAll, expect, test } from "bun:test";
import { readdirSync, symlinkSync } from "node:fs";
import { createSim } from "ticktape";
import { encodeReplay, record } from "ticktape/replay";
import { useProjects } from "../support/project.ts";
import { FILES, PIXI_FILES, runDev, until } from "./dev-project.ts";

const makeProject = useProjects();
const project = makeProject({ ...FILES, "public/art/a b.txt": "art", "secret.txt": "secret" });
const fixture = (name) => `fixtures/replays/${name}.replay.json`;
let [server, line, game] = [];

beforeAll(async () => {
  game = (await import(project.path("game.ts"))).default;
  server = await runDev(project);
  line = listen(server);
  await line.next("built");
});
afterAll(() => server.stop());

function listen({ page }) {
  const socket = new WebSocket(`${page.replace("http", "ws")}socket`);
  const heard = [];
  socket.onmessage = ({ data }) => heard.push(JSON.parse(data));
  async function next(type) {
    await until(() => heard.some((message) => message.type === type));
    return heard.splice(0, heard.findIndex((message) => message.type === type) + 1).at(-1);
  }
  return { socket, next };
}

function run(ticks = 20) {
  const sim = createSim(game, { seed: 3 });
  const recorder = record(sim);
  sim.setAxis("move", 1);
  sim.step(ticks);
  return encodeReplay(recorder.finish());
}

async function save(request) {
  line.socket.send(JSON.stringify({ type: "save-fixture", id: 1, replay: run(), ...request }));
  return (await line.next("fixture")).result;
}

test("the index links to each game", async () => {
  expect(await (await fetch(server.url)).text()).toContain(`href="${new URL(server.page).pathname}"`);
});

test("a foreign Host or Origin is refused, for pages, the socket and the relay", async () => {
  const upgrade = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": btoa("0123456789abcdef"),
  };
  for (const headers of [
    { Host: "other.invalid" },
    { Origin: "http://other.invalid" },
    { Origin: "null" },
    { Origin: "http://localhost:1" },
  ]) {
    expect((await fetch(server.page, { headers })).status).toBe(403);
    for (const path of ["socket", "relay?room=a"])
      expect((await fetch(server.page + path, { headers: { ...upgrade, ...headers } })).status).toBe(403);
  }
  expect((await fetch(server.page)).status).toBe(200);
});

test("the public folder is served, and nothing beside it", async () => {
  symlinkSync(project.path("secret.txt"), project.path("public/link.txt"));
  for (const base of [server.url, server.page]) {
    expect(await (await fetch(`${base}art/a%20b.txt`)).text()).toBe("art");
    for (const path of ["secret.txt", "..%2Fsecret.txt", "..%5Csecret.txt", "link.txt", "art", "%00", "%zz"]) {
      expect([path, (await fetch(base + path)).status]).toEqual([path, 404]);
    }
  }
});

test("a name that could leave the folder is refused", async () => {
  const names = [
    "../up",
    "..\\up",
    project.path("up"),
    "C:up",
    "\\\\host\\up",
    "a/b",
    "..",
    "",
    "a:b",
    "NUL",
    "com1.x",
    "a\0",
    "x".repeat(61),
  ];
  for (const name of names)
    expect(await save({ name })).toEqual({ status: "refused", reason: expect.stringContaining("name") });
  expect(project.has("fixtures")).toBe(false);
});

test("a default name never takes a file that exists", async () => {
  expect((await save({})).file).toBe(fixture("dot-one-run-seed-3"));
  expect((await save({})).file).toBe(fixture("dot-one-run-seed-3-2"));
});

test("a file is replaced only when that is asked for", async () => {
  project.write(fixture("mine"), "precious");
  expect(await save({ name: "mine" })).toEqual({ status: "exists", file: fixture("mine") });
  expect((await save({ name: "mine", overwrite: true })).reason).toContain("is not a replay");
  expect(project.read(fixture("mine"))).toBe("precious");
  project.write(fixture("mine"), '{ "format": "ticktape-replay", "cut short');
  expect((await save({ name: "mine.replay.json", overwrite: true })).status).toBe("saved");
  expect(project.read(fixture("mine"))).toBe(project.read((await save({ name: "fresh" })).file));
});

test("nothing is written through a link", async () => {
  for (const target of ["secret.txt", "absent.txt"]) {
    symlinkSync(project.path(target), project.path(fixture(target)));
    expect((await save({ name: target, overwrite: true })).reason).toContain("is a link");
  }
  expect([project.read("secret.txt"), project.has("absent.txt")]).toEqual(["secret", false]);
});

test("a run that the code on disk does not replay is not written", async () => {
  const before = readdirSync(project.path("fixtures/replays"));
  project.write("rules/speed.ts", "export const SPEED = 2;");
  expect((await save({})).reason).toContain("diverged at tick 1");
  project.write("rules/speed.ts", FILES["rules/speed.ts"]);
  expect((await save({ replay: run(0) })).reason).toContain("no tick");
  expect((await save({ replay: "{" })).status).toBe("refused");
  expect(readdirSync(project.path("fixtures/replays"))).toEqual(before);
});

test("a message of another shape is refused, and the line stays open", async () => {
  for (const text of ["{", '{"type":"save-fixture","id":1,"replay":7}']) {
    line.socket.send(text);
    expect((await line.next("refused")).error).not.toBe("");
  }
});

test("a game that is broken from the start builds once the file that it lacks appears", async () => {
  const { "rules/speed.ts": speed, ...rest } = FILES;
  const lacking = makeProject(rest);
  const other = await runDev(lacking);
  try {
    const { next } = listen(other);
    expect((await next("broken")).error).toContain("game.ts:2");
    lacking.write("rules/speed.ts", speed);
    expect(await (await fetch(`${other.page}?v=${(await next("built")).version}`)).text()).toMatch(
      /"build" content="\w+"/,
    );
  } finally {
    other.stop();
  }
});

test("a renderer without pixi.js is told what to install", async () => {
  const other = await runDev(makeProject(PIXI_FILES));
  try {
    expect((await listen(other).next("broken")).error).toContain("bun add pixi.js");
  } finally {
    other.stop();
  }
});

test("a port in use and a missing game are usage errors", () => {
  expect(project.run("dev", "--port", new URL(server.url).port)).toMatchObject({
    code: 2,
    err: expect.stringContaining("--port"),
  });
  expect(project.json("dev", "--game", "nope.ts")).toMatchObject({ code: 2, error: "cannot find the game, nope.ts" });
});
