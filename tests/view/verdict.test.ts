/** The verdict in the Divergence tab. */
import { afterAll, expect } from "bun:test";
import { pathToFileURL } from "node:url";
import { createSim } from "ticktape";
import { encodeReplay, makeFixture, record } from "ticktape/replay";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { testIn } from "../support/browsers.ts";
import { commit, git } from "../support/git.ts";
import { useProjects } from "../support/project.ts";
import { openViewer, startView } from "./viewer.ts";

const GAME = `import { action, component, defineGame, field, resource } from "ticktape";
const Body = component("Body", { height: field.f64 });
const Score = resource("Score", { points: field.i32 });
const Poke = action.intent("poke", { target: field.entity });
function rise({ world, time, emit }) {
  world.each([Body], (body) => { body.height += 1; });
  if (time.tick > 100) world.resource(Score).points += 2;
  if (time.tick % 40 === 0) emit("rang");
}
export default defineGame({
  id: "bells", components: [Body], resources: [Score], actions: [Poke],
  setup({ world }) { world.spawn(Body({ height: 3 })); },
  stages: { update: [rise] },
});`;
const FILE = "bells.replay.json";

const test = testIn("chromium");
const makeProject = useProjects();
let launched = null;
afterAll(async () => (await launched)?.close());
async function browser() {
  launched ??= launchBrowser("chromium");
  return (await launched).browser;
}

/** A project with a fixture, and a game that was edited after it was recorded. */
async function edited(edit, { inGit } = {}) {
  const project = makeProject({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "game.ts": GAME,
  });
  const game = (await import(project.path("game.ts"))).default;
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  sim.step(5);
  sim.dispatch("poke", { target: 1 });
  sim.step(315);
  const plain = recorder.finish();
  project.write(FILE, encodeReplay(makeFixture(game, plain)));
  if (inGit) {
    project.write(".gitignore", "node_modules");
    git(project, "init");
    commit(project);
  }
  project.write("game.ts", edit(GAME));
  return { project, plain };
}

const linesOf = ({ page }) =>
  page.$$eval(".play dt", (terms) => terms.map((term) => [term.textContent, term.nextSibling.textContent]));

test("an export says that a rename plays the same, and cannot tell without fingerprints", async () => {
  const { project, plain } = await edited((game) => game.replaceAll("height", "altitude"));
  expect(project.run("view", FILE, "--export", "site").code).toBe(0);
  await using viewer = await openViewer(await browser(), pathToFileURL(project.path("site/index.html")).href);
  expect(await viewer.text("#verdict")).toBe("Diverges at tick 0, plays the same");
  await viewer.press("d");
  await viewer.shows(".play.same", "It plays the same.");
  expect(await linesOf(viewer)).toEqual([["renamed", "Body.height to Body.altitude"]]);
  expect(await viewer.text(".summary")).toContain("ticktape update --refactor");

  await viewer.drop("plain.replay.json", encodeReplay(plain));
  await viewer.shows("h1", "plain");
  await viewer.press("d");
  await viewer.shows(".play.unknown", "Cannot tell whether it plays the same: the file has no fingerprints");
  expect(viewer.errors).toEqual([]);
});

test("changes are listed earliest first, and each leads to its ticks", async () => {
  const { project } = await edited((game) =>
    game.replaceAll("height", "altitude").replace("+= 2", "+= 3").replace("% 40", "% 80"),
  );
  using server = await startView(project, FILE);
  await using viewer = await openViewer(await browser(), server.url);
  await viewer.press("d");
  await viewer.shows(".play.different", "It plays differently");
  expect(await linesOf(viewer)).toEqual([
    ["ticks 22 to 42", "the event “rang”: was 8, now 4"],
    ["ticks 86 to 106", "Score.points"],
    ["renamed", "Body.height to Body.altitude"],
  ]);
  await viewer.page.click(".play dt:nth-of-type(2) button");
  await viewer.atTick(86);
  expect(await viewer.page.$(".overlay .range")).not.toBeNull();
});

test("a run in which only events differ does not look as if it matched", async () => {
  const { project } = await edited((game) => game.replace('emit("rang")', ""));
  using server = await startView(project, FILE);
  await using viewer = await openViewer(await browser(), server.url);
  expect(await viewer.text("#verdict.bad")).toBe("Events differ at tick 40");
  await viewer.page.click("#verdict");
  await viewer.atTick(40);
  await viewer.shows(".play.different", "the event “rang”: was 8, now 0");
});

test("a run that is as recorded and holds a NaN does not look sound", async () => {
  const project = makeProject({ "game.ts": GAME.replace("+= 1", "+= time.tick === 70 ? 0 / 0 : 1") });
  const sim = createSim((await import(project.path("game.ts"))).default, { seed: 1 });
  const recorder = record(sim);
  sim.step(100);
  project.write(FILE, encodeReplay(recorder.finish()));
  using server = await startView(project, FILE, "--game", "game.ts");
  await using viewer = await openViewer(await browser(), server.url);
  expect(await viewer.text("#verdict.bad")).toBe("NaN in Body.height at tick 70");
  await viewer.page.click("#verdict");
  await viewer.atTick(70);
});

test("a replay whose entity is lost says so, and is not played", async () => {
  const { project } = await edited((game) => game.replace("world.spawn(Body({ height: 3 }));", ""));
  using server = await startView(project, FILE);
  await using page = await (await browser()).newPage();
  await page.goto(server.url);
  const alert = await page.waitForSelector("[role=alert]");
  expect(await alert.evaluate(({ textContent }) => textContent)).toContain(
    'the intent "poke" at tick 5 meant entity 1 (Body; born at tick 0), and no such entity has been spawned by then',
  );
  expect(await page.$(".viewer")).toBeNull();
});

test("with git, a change that came with a rename has its tick, system and entity", async () => {
  const edit = (game) => game.replace("+= 1;", "+= time.tick < 77 ? 1 : 2;").replaceAll("height", "altitude");
  const { project } = await edited(edit, { inGit: true });
  using view = await startView(project, FILE);
  await using viewer = await openViewer(await browser(), view.url);
  expect(await viewer.text("#verdict")).toContain("Diverges at tick 77");
  await viewer.page.click("#verdict");
  await viewer.atTick(77);
  await viewer.shows(".summary", "first changed at tick 77, in the system “rise”");
  expect((await viewer.rows()).at(-1).join(" ")).toMatch(/#1.*Body\.altitude 80 .*81/);
});
