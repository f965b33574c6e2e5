/** The files that the dev page writes and opens: fixtures, saves and replays. */
import { expect } from "bun:test";
import { readdirSync } from "node:fs";
import { decodeReplay } from "ticktape/replay";
import { until } from "./dev-project.ts";

export function testFiles({
  test,
  project,
  open,
  openWithPixi,
  notice,
  state,
  pause,
  ticksPass,
  walk,
  downloadTo,
  reloadBy,
}) {
  // First, as slots outlive a page.
  test("what cannot be saved or opened is explained, with what to do", async () => {
    const page = await open("?seed=1&paused");
    await page.click("#download-report");
    await notice("replay", "No tick has been played");
    await page.keyboard.press("F9");
    expect(await notice("save", "no quick save")).toContain("F4");
    await page.keyboard.press("b");
    await page.keyboard.press("F3");
    expect(await notice("crash", "game.ts:")).toContain("<b>boom</b>");
    await page.click("#download-save");
    expect(await notice("save", "crashed")).toContain("download its replay");
    expect(await page.evaluate(() => downloads)).toEqual([]);
    await downloadTo("run.replay.json", "#download-report");
    await (await page.$("#save-file")).uploadFile(project.path("run.replay.json"));
    expect(await notice("save", "this is a replay, not a save")).toContain("ticktape view");
  });

  test("F8 turns real play into a fixture that Bun verifies, under the content security policy", async () => {
    const page = await openWithPixi('?seed=7&level=two&config={"lives":3}');
    await walk();
    const { x, y } = await page.evaluate(() => ticktape.picture.toClient(120, 70));
    await page.mouse.click(x, y);
    await ticksPass(3);
    await pause();
    await page.keyboard.press("F8");
    await notice("fixture", "Saved");

    const file = "fixtures/replays/dot-two-run-seed-7.replay.json";
    const { value: replay } = decodeReplay(project.read(file));
    const { tick, hash } = await state();
    expect(replay).toMatchObject({ seed: 7, config: { lives: 3 }, length: tick, expected: { finalHash: hash } });
    expect(new Set(replay.actions.map(({ type }) => type))).toEqual(new Set(["axis", "pointer", "press", "release"]));
    expect(project.json("verify")).toMatchObject({ code: 0, results: [{ file, ok: true }] });
    const source = (await (await fetch(new URL("page.js", page.url()))).text()).split("\n");
    const violators = (await page.evaluate(() => violations)).map((line) => source[line - 1]);
    expect(violators).toEqual([expect.stringContaining("new Function(...parameters")]);

    await page.type("#name", "dot-two-run-seed-7");
    await page.keyboard.press("Enter");
    await notice("fixture", "exists");
    const old = `${project.read(file)}\n`;
    project.write(file, old);
    await page.click("#notice-fixture .choice");
    await until(() => project.read(file) !== old);
    expect(project.json("verify").code).toBe(0);
  });

  test("a save gives the same future after a reload, from the slot and from a file", async () => {
    const future = () =>
      page.evaluate(() => {
        ticktape.sim.setAxis("move", -1);
        ticktape.sim.step(50);
        return ticktape.sim.hash();
      });
    const page = await open("");
    const seed = await page.evaluate(() => String(ticktape.sim.seed));
    expect(await page.$eval("#seed", ({ value }) => value)).toBe(seed);
    await walk();
    await pause();
    await page.keyboard.press("F4");
    await notice("save", "Saved tick");
    await downloadTo("mine.save.json", "#download-save");
    const expected = await future();

    await reloadBy(() => page.reload());
    await pause();
    await page.keyboard.press("F9");
    await notice("save", "Loaded the quick save");
    expect(await future()).toBe(expected);
    await (await page.$("#save-file")).uploadFile(project.path("mine.save.json"));
    await notice("save", "Loaded mine.save.json");
    expect(await future()).toBe(expected);

    await page.click("#restart");
    expect(await page.evaluate(() => [ticktape.sim.tick, location.search])).toEqual([0, `?seed=${seed}&level=one`]);
  });

  test("a saved run says what it proves, and takes only a claim that holds", async () => {
    const page = await open("?seed=32&paused");
    await page.keyboard.press("F3");
    await page.type("#proves", "win");
    await page.keyboard.press("F8");
    await notice("fixture", 'does not prove "win"');
    expect(await page.$eval("#proves", (input) => input.value)).toBe("win");
    await page.$eval("#proves", (input) => Object.assign(input, { value: "boom == 0" }));
    await page.keyboard.press("F8");
    await notice("fixture", "It proves: lasts 1 ticks, level one, boom == 0");

    const field = "#notice-fixture input";
    await page.type(field, "boom >= 2\n");
    await notice("fixture", "is as it was");
    expect(await page.$eval(field, (input) => input.value)).toBe("boom >= 2");
    await page.$eval(field, (input) => Object.assign(input, { value: "" }));
    await page.type(field, "boom < 2\n");
    await notice("fixture", "boom == 0, boom < 2");
    const { proves } = JSON.parse(project.read("fixtures/replays/dot-one-run-seed-32.replay.json"));
    expect(proves.slice(2)).toEqual(["boom == 0", "boom < 2"]);
  });

  test("a double click makes one file, and so does a key pressed twice", async () => {
    const page = await open("?seed=31&paused");
    await page.keyboard.press("F3");
    await page.click("#save-fixture", { count: 2 });
    await page.keyboard.press("F8");
    await page.click("#download-replay", { count: 2 });
    await notice("fixture", "Saved");
    // The server takes this one after any that is still on its way.
    await page.type("#name", "last");
    await page.keyboard.press("F8");
    await notice("fixture", "last.replay.json");
    const files = readdirSync(project.path("fixtures/replays")).filter((name) => name.includes("seed-31"));
    expect([files.length, await page.evaluate(() => downloads.length)]).toEqual([1, 1]);
  });
}
