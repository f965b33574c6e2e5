import { afterEach, expect, test } from "bun:test";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { commit, git } from "../support/git.ts";
import { KETTLE, KETTLE_FILES, lineOf, recordKettle, THROW_AT_50 } from "../support/kettle.ts";
import { CLI, useProjects } from "../support/project.ts";
import { testWith } from "../support/systems.ts";

const newProject = useProjects();
const kettle = () => recordKettle(newProject(KETTLE_FILES));
const children = [];
afterEach(() => {
  for (const child of children.splice(0)) child.kill("SIGKILL");
});

/** Starts the command, and waits for its address. */
async function debug({ dir, env }, ...flags) {
  const command = [process.execPath, CLI, "inspect", KETTLE, "--debug", ...flags];
  const child = Bun.spawn(command, { cwd: dir, env, stderr: "pipe" });
  children.push(child);
  const chunks = child.stdout.pipeThrough(new TextDecoderStream()).values({ preventCancel: true });
  let out = "";
  while (!out.includes("Ctrl+C")) {
    const { value, done } = await chunks.next();
    if (done) throw new Error(await child.stderr.text());
    out += value;
  }
  async function end() {
    for await (const chunk of chunks) out += chunk;
    return { code: await child.exited, out, err: await child.stderr.text() };
  }
  return { child, out, url: /ws:\S+/.exec(out)[0], end };
}

/** Speaks WebKit's inspector protocol, with its breakpoints and debugger statements left switched off. */
async function attach(url, { breakAt, headers } = {}) {
  const socket = new WebSocket(url, { headers });
  const [replies, scripts, pauses] = [new Map(), new Map(), []];
  let [lastId, wake] = [0, () => {}];
  socket.onmessage = ({ data }) => {
    const { id, result, method, params } = JSON.parse(data);
    if (id !== undefined) replies.get(id)(result);
    if (method === "Debugger.scriptParsed") scripts.set(params.scriptId, params);
    if (method === "Debugger.paused") wake(pauses.push(params.callFrames[0]));
  };
  const send = (method, params = {}) =>
    new Promise((resolve) => {
      replies.set(++lastId, resolve);
      socket.send(JSON.stringify({ id: lastId, method, params }));
    });
  await once(socket, "open");
  for (const domain of ["Inspector", "Runtime", "Debugger"]) await send(`${domain}.enable`);
  if (breakAt) {
    const script = [...scripts.values()].find(({ url }) => url === breakAt.file);
    const { scriptSource } = await send("Debugger.getScriptSource", { scriptId: script.scriptId });
    const lineNumber = scriptSource.split("\n").findIndex((line) => line.includes(breakAt.text));
    await send("Debugger.setBreakpointByUrl", { url: script.url, lineNumber });
  }
  await send("Inspector.initialized");

  async function paused() {
    while (pauses.length === 0) await new Promise((resolve) => (wake = resolve));
    const { callFrameId, functionName, location } = pauses.shift();
    const { url, sourceMapURL } = scripts.get(location.scriptId);
    const map = new TraceMap(atob(sourceMapURL.split(",")[1]));
    const { line } = originalPositionFor(map, { line: location.lineNumber + 1, column: location.columnNumber });
    const expression = "arguments[0].time.tick";
    const { result } = await send("Debugger.evaluateOnCallFrame", { callFrameId, expression });
    return { file: url, line, system: functionName, tick: result.value };
  }
  return { socket, pauses, paused, send: (method, params) => void send(method, params) };
}

test("it pauses in the chosen system, and no breakpoint or debugger statement stops an earlier tick", async () => {
  const project = kettle();
  const session = await debug(project, "--at", "58", "--system", "heat", "--timeout", "1");
  expect(session.url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+\/[\w-]{36}$/);
  const client = await attach(session.url, { breakAt: { file: project.path("game.ts"), text: ".steam =" } });
  const place = { file: project.path("game.ts"), tick: 58 };
  expect(await client.paused()).toEqual({ ...place, system: "heat", line: lineOf("const water") });
  // Longer than a system may take.
  await Bun.sleep(1500);
  client.send("Debugger.resume");
  expect(await client.paused()).toEqual({ ...place, system: "heat", line: lineOf("debugger;") });
  client.send("Debugger.resume");
  expect(await client.paused()).toEqual({ ...place, system: "boil", line: lineOf(".steam =") });
  client.socket.close();
  expect(await session.end()).toMatchObject({ code: 0, out: expect.stringContaining("played on to tick 60"), err: "" });
}, 60_000);

test("it pauses only once, and can do so in the tick that crashed", async () => {
  const project = newProject(KETTLE_FILES);
  project.edit(...THROW_AT_50);
  project.edit("game.ts", "debugger;", "");
  recordKettle(project);
  for (const [flags, place] of [
    [["--at", "50", "--system", "boil"], { tick: 50, system: "boil", line: lineOf("const turns") }],
    [["--at", "20"], { tick: 20, system: "heat" }],
    [["--at", "0"], { tick: 0, system: "setup" }],
  ]) {
    const session = await debug(project, ...flags);
    const client = await attach(session.url);
    expect(await client.paused()).toMatchObject(place);
    client.send("Debugger.resume");
    expect((await session.end()).out).toContain('the system "boil" threw at tick 50: boiled dry');
    expect(client.pauses).toEqual([]);
  }
}, 60_000);

test("it lets in Bun's web debugger, and no other site or path", async () => {
  const { url } = await debug(kettle(), "--at", "5");
  const statusOf = async (address, headers) => (await fetch(address.replace("ws:", "http:"), { headers })).status;
  expect(await statusOf(url, { Origin: "https://example.invalid" })).toBe(403);
  expect(await statusOf(`${url}x`)).toBe(404);
  const client = await attach(url, { headers: { Origin: "https://debug.bun.sh" } });
  expect(await client.paused()).toMatchObject({ tick: 5 });
}, 60_000);

testWith("signals", "TMPDIR")(
  "on a revision it pauses in the old code, and Ctrl+C leaves no process and no file",
  async () => {
    const project = kettle();
    mkdirSync(project.path("scratch"));
    project.env.TMPDIR = project.path("scratch");
    git(project, "init");
    commit(project);
    project.write("game.ts", "not code");
    const session = await debug(project, "--at", "5", "--revision", "HEAD");
    const client = await attach(session.url);
    expect(await client.paused()).toMatchObject({ tick: 5, file: expect.stringContaining(project.path("scratch")) });
    const closed = once(client.socket, "close");
    session.child.kill("SIGINT");
    // The game's process holds the same standard error, so that ends only when both have.
    expect(await session.end()).toMatchObject({ code: 130, err: "" });
    await closed;
    expect(readdirSync(project.path("scratch"))).toEqual([]);
  },
  60_000,
);

test("a place that cannot be reached is refused before it waits", () => {
  const project = kettle();
  const errorOf = (...flags) => project.run("inspect", KETTLE, ...flags).err;
  expect(errorOf("--debug", "--at", "5", "--system", "biol")).toMatch(/no system "biol"; the nearest: boil,/);
  expect(errorOf("--debug", "--at", "61")).toContain("from 0 to 60");
  expect(errorOf("--debug")).toContain("needs --at");
  expect(errorOf("--at", "5", "--system", "boil")).toContain("for --debug");
  project.edit(...THROW_AT_50);
  expect(errorOf("--debug", "--at", "55")).toMatch(/failed at tick 50: boiled dry/);
}, 60_000);
