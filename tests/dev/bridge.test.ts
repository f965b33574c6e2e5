import { afterAll, beforeAll, expect, test } from "bun:test";
import { readdirSync, statSync } from "node:fs";
import { pageSource } from "../../tools/dev/shell-files.ts";
import { readDevRecords } from "../../tools/host/agent/bridge/dev-record.ts";
import { loadProject } from "../../tools/host/project/project.ts";
import { useProjects } from "../support/project.ts";
import { FILES, runDev, until } from "./dev-project.ts";

const RECORDS = "node_modules/.cache/ticktape";
const project = useProjects()(FILES);
let [server, loaded] = [];
beforeAll(async () => {
  [server, loaded] = await Promise.all([runDev(project), loadProject({}, project.dir)]);
});
afterAll(() => server.stop());

const records = () => readDevRecords(loaded, loaded.games[0]);
const agentUrl = () => `${server.url}agent?${new URLSearchParams({ module: loaded.games[0].module })}`;
const isLetIn = (headers) =>
  new Promise((done) => {
    const socket = new WebSocket(agentUrl().replace("http", "ws"), { headers });
    socket.onclose = () => done(false);
    socket.onopen = () => {
      done(true);
      socket.close();
    };
  });

test("an agent needs the token, and no other origin gets in even with it", async () => {
  const Authorization = `Bearer ${records()[0].token}`;
  expect(await isLetIn({ Authorization })).toBe(true);
  for (const [headers, status] of [
    [{}, 401],
    [{ Authorization: `Bearer ${crypto.randomUUID()}` }, 401],
    [{ Authorization, Origin: "http://other.invalid" }, 403],
  ]) {
    expect([await isLetIn(headers), (await fetch(agentUrl(), { headers })).status]).toEqual([false, status]);
  }
});

test("a production bundle of mount has none of the bridge", async () => {
  project.write(
    "main.ts",
    'import * as all from "ticktape/pixi"; import * as more from "ticktape/overlay"; console.log(all, more);',
  );
  async function bridgeFilesIn(entry) {
    const { metafile } = await Bun.build({ entrypoints: [entry], external: ["pixi.js"], metafile: true });
    return Object.keys(metafile.inputs).filter((file) => /tools[\\/](dev|mcp|host)[\\/]/.test(file));
  }
  expect(await bridgeFilesIn(project.path("main.ts"))).toEqual([]);
  expect(await bridgeFilesIn(pageSource("play.ts"))).toContainEqual(expect.stringContaining("run-command.ts"));
});

test("the record is private, names its own games only, goes at exit, and is ignored when stale or damaged", async () => {
  const [name] = readdirSync(project.path(RECORDS));
  const file = `${RECORDS}/${name}`;
  const text = project.read(file);
  if (process.platform !== "win32") expect(statSync(project.path(file)).mode & 0o777).toBe(0o600);
  expect(records()).toMatchObject([{ port: Number(new URL(server.url).port) }]);
  expect(readDevRecords(loaded, { module: project.path("other.ts") })).toEqual([]);

  server.stop();
  await until(() => !project.has(file));
  project.write(file, text);
  project.write(`${RECORDS}/.env.dev-1.json`, "{");
  await until(() => records().length === 0);
});
