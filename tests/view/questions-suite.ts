/** A value's history, the profile and the debugger, on one page. */
import { expect } from "bun:test";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { createSim } from "ticktape";
import { encodeReplay, record } from "ticktape/replay";
import { startView } from "./viewer.ts";

const GAME = `import { defineGame, external, field, resource } from "ticktape";
const Land = resource("Land", { tiles: field.grid(field.i32, 8, 8), gold: field.i32 });
const Box = external("Box", { create: () => ({ spin: 0 }), observe: (box) => box });
function dig({ world, time }) {
  const land = world.resource(Land);
  if (time.tick === 7) land.tiles.set(2, 5, 1); // <img src=x>
  if (time.tick === 7) land.tiles.set(2, 5, 4);
  land.gold += time.tick;
}
function ponder({ world, time }) {
  if (time.tick !== 12) return;
  const thoughts = Array.from({ length: 200_000 }, (_, index) => index);
  world.external(Box).spin = thoughts.sort()[1];
}
export default defineGame({ id: "land", resources: [Land], externals: [Box], stages: { update: [dig, ponder] } });
`;

export function questionsSuite({ test, open, makeProject, name }) {
  test("a click gives a value's writes and their lines, the profile finds the slow tick, and Debug pauses", async () => {
    const project = makeProject({
      "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
      "game.ts": GAME,
    });
    const sim = createSim((await import(project.path("game.ts"))).default, { seed: 1 });
    const recorder = record(sim);
    sim.step(20);
    const replay = encodeReplay(recorder.finish());
    project.write("run.replay.json", replay);
    // It gives systems a clock that stands still, which the profile must not use.
    project.edit("game.ts", "import {", 'import "ticktape/portable"; import {');
    using server = await startView(project, "run.replay.json");
    await using viewer = await open(`${server.url}#tick=15`);
    const { page } = viewer;
    await viewer.atTick(15);

    const box = await viewer.box(".grid-panel canvas");
    await page.mouse.click(box.x + (2.5 * box.width) / 8, box.y + (5.5 * box.height) / 8);
    await viewer.press("p");
    await viewer.atTick(7);
    await viewer.shows("#history", "Land.tiles[2,5]write 2 of 2");
    await viewer.shows("#history", "tick 7 · dig14game.ts:7:");
    await viewer.press("p");
    await viewer.shows("#history", "tick 7 · dig01game.ts:6:");
    expect(await viewer.text("#history mark")).toBe(GAME.split("\n")[5]);
    expect(await page.$("img")).toBeNull();

    await page.click("#tab-state");
    await (await page.waitForSelector('.state button.value[title="28"]')).focus();
    await viewer.press("Enter");
    await viewer.shows(".plot.write", "2100");
    await viewer.press("n");
    await viewer.shows("#history", "tick 8 · dig2836game.ts:8:");
    await page.type("#search", "Box.spin");
    await viewer.shows(".rows", "Other state1");
    await viewer.press("Escape");
    await viewer.shows("aside small", "tick 8");
    await page.click('button.value[title="0"]');
    await viewer.press("n");
    await viewer.shows("#history", "tick 12 · ponder01Only the system is known: an external");

    await viewer.press("Home");
    await viewer.atTick(0);
    await viewer.press("s");
    await viewer.atTick(12);
    expect(await viewer.text("#times output")).toMatch(/^Tick 12 takes at least [\d.]+ ms: ponder /);
    expect(await viewer.text("#times p")).toMatch(/steps of 0\.0\d+ ms/);

    await viewer.press("ArrowLeft");
    await viewer.press("b");
    await viewer.shows("#notice", "open the browser's developer tools");
    await page.select("#system", "ponder");
    if (name === "chromium") await pausesOnce(viewer, server.url);

    await viewer.drop("other.replay.json", replay);
    await viewer.shows("h1", "other.replay.json");
    expect([await viewer.text(".answers"), await viewer.text(".asked"), viewer.errors]).toEqual(["", "", []]);
  });
}

/** Does what the developer tools do: they skip the sources on the map's ignore list, `debugger` statements included. */
async function pausesOnce(viewer, url) {
  const map = await (await fetch(`${url}page.js.map`)).json();
  const traced = new TraceMap(map);
  const originOf = ({ lineNumber, columnNumber }) =>
    originalPositionFor(traced, { line: lineNumber + 1, column: columnNumber });
  const tools = await viewer.page.createCDPSession();
  await tools.send("Debugger.enable");
  let pauses = 0;
  async function pauseAfter(action) {
    const paused = new Promise((resolve) => tools.once("Debugger.paused", resolve));
    await action();
    return (await paused).callFrames[0];
  }
  tools.on("Debugger.paused", () => pauses++);
  const first = await pauseAfter(() => viewer.page.evaluate(() => void document.querySelector("#debug").click()));
  expect(map.ignoreList).not.toContain(map.sources.indexOf(originOf(first.location).source));
  await pauseAfter(() => tools.send("Debugger.stepInto"));
  const { location, functionName, callFrameId } = await pauseAfter(() => tools.send("Debugger.stepInto"));
  expect([functionName, originOf(location).source]).toEqual(["ponder", "game.ts"]);
  const expression = "arguments[0].time.tick";
  expect((await tools.send("Debugger.evaluateOnCallFrame", { callFrameId, expression })).result.value).toBe(11);
  await Bun.sleep(300);
  await tools.send("Debugger.resume");
  await viewer.shows("#notice", "Tick 11 has run");
  expect(pauses).toBe(3);
}
