/** The dev page from end to end, in one browser and one tab. */
import { afterAll, expect } from "bun:test";
import { renameSync } from "node:fs";
import { decodeReplay } from "ticktape/replay";
import { launchBrowser } from "../../tools/engines/browser.ts";
import { testIn } from "../support/browsers.ts";
import { useProjects } from "../support/project.ts";
import { FILES, GAME, runDev, until, withPixi } from "./dev-project.ts";

export function testDevPage(browser) {
  const test = testIn(browser);
  let [launched, server, page] = [];
  afterAll(async () => {
    server?.stop();
    await launched?.close();
  });
  const project = withPixi(useProjects()(FILES));

  /** A reload may cut a question short, and then it is asked again. */
  const waitFor = (ask, ...args) => until(() => page.evaluate(ask, ...args).catch(() => undefined));
  const notice = (topic, text) =>
    waitFor(
      (id, wanted) => window.notices.findLast((seen) => seen.id === id && seen.text.includes(wanted))?.text,
      `notice-${topic}`,
      text,
    );
  const state = () =>
    page.evaluate(() => ({ tick: ticktape.sim.tick, hash: ticktape.sim.hash(), paused: ticktape.driver.paused }));
  const pause = () => page.evaluate(() => ticktape.driver.pause());
  const dotX = () => page.evaluate(() => JSON.stringify(ticktape.sim.snapshot()).match(/"x":(\d+)/)[1]).then(Number);
  const ticksPass = async (ticks) => waitFor((goal) => ticktape.sim.tick >= goal, (await state()).tick + ticks);

  function watchPage() {
    Object.assign(window, { violations: [], notices: [], downloads: [] });
    addEventListener("securitypolicyviolation", ({ lineNumber }) => violations.push(lineNumber));
    // Good news fades, perhaps before a busy machine looks.
    new MutationObserver(() => {
      for (const { id, textContent } of document.querySelectorAll(".notice")) notices.push({ id, text: textContent });
    }).observe(document, { childList: true, subtree: true });
    HTMLAnchorElement.prototype.click = function () {
      downloads.push(this.href);
    };
  }

  async function open(query) {
    if (!page) {
      [launched, server] = await Promise.all([launchBrowser(browser), runDev(project)]);
      page = await launched.browser.newPage();
      await page.setViewport({ width: 860, height: 620 });
      await page.evaluateOnNewDocument(watchPage);
    }
    await page.goto("about:blank");
    for (const [name, text] of Object.entries(FILES)) project.write(name, text);
    await page.goto(server.page + query);
    await waitFor(() => Boolean(window.ticktape || document.querySelector("#notice-error")));
  }

  async function walk() {
    await page.keyboard.down("ArrowRight");
    await ticksPass(10);
    await page.keyboard.up("ArrowRight");
    await ticksPass(2);
  }

  async function downloadTo(name, button) {
    await page.click(button);
    await waitFor(() => downloads.length);
    project.write(name, await page.evaluate(async () => (await fetch(downloads.pop())).text()));
  }

  /** Makes the edit, and waits for the page that has the new code. */
  async function reloadBy(edit) {
    await page.evaluate(() => Object.assign(window, { isOld: true }) && undefined);
    await edit();
    await waitFor(() => !window.isOld && Boolean(window.ticktape || document.querySelector("#notice-error")));
  }

  test("F8 turns real play into a fixture that Bun verifies, under the content security policy", async () => {
    await open('?seed=7&level=two&config={"lives":3}');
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
    const source = (await (await fetch(`${server.page}page.js`)).text()).split("\n");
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
    await open("");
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

  test("a crash is exported, reproduced by verify with its stack, and played past once it is fixed", async () => {
    await open("?seed=1");
    await walk();
    await page.keyboard.press("b");
    await waitFor(() => Boolean(ticktape.sim.crash));
    const crashTick = (await state()).tick + 1;
    await downloadTo("bug.replay.json", "#download-report");
    const { code, out } = project.run("verify", "bug.replay.json");
    expect(code).toBe(1);
    expect(out).toContain("the recorded crash happens again");
    expect(out).toMatch(/at explode \(.*game\.ts:\d+/);

    await reloadBy(() => project.write("rules/speed.ts", "export const SPEED = 3;"));
    await notice("resume", "<b>boom</b>");
    await reloadBy(() => project.edit("game.ts", "throw new", "void new"));
    await notice("resume", `carrying on from tick ${crashTick}`);
    await ticksPass(3);
  });

  test("an edit carries on from the same tick, and no broken edit loses the run", async () => {
    await open("?seed=2");
    await walk();
    await pause();
    const [{ tick }, x] = [await state(), await dotX()];
    expect(x).toBeGreaterThan(0);

    project.write("rules/speed.ts", "export const SPEED = ;");
    await notice("build", "rules/speed.ts:1");
    await reloadBy(() => {
      project.write("rules/.swap", "export const SPEED = 2;");
      renameSync(project.path("rules/.swap"), project.path("rules/speed.ts"));
    });
    const doubled = await state();
    expect([doubled.tick, doubled.paused, await dotX()]).toEqual([tick, true, 2 * x]);

    await reloadBy(() => project.write("game.ts", GAME.replace("// more rules", 'end({ result: "loss" });')));
    await notice("resume", "now ends at tick 1");
    await reloadBy(() => project.write("game.ts", `${GAME} throw new Error("at import");`));
    await notice("error", "at import");
    await reloadBy(() => {
      project.write("game.ts", GAME.replace('"move"', '"walk"'));
      project.edit("renderer.ts", "move:", "walk:");
    });
    await notice("resume", '"move"');
    await reloadBy(() => {
      project.write("game.ts", GAME);
      project.edit("renderer.ts", "walk:", "move:");
    });
    await notice("resume", "carrying on");
    expect(await state()).toEqual(doubled);

    await page.keyboard.press("F8");
    await notice("fixture", "Saved");
    const { value: replay } = decodeReplay(project.read("fixtures/replays/dot-one-run-seed-2.replay.json"));
    expect(replay).toMatchObject({ start: null, length: tick, expected: { finalHash: doubled.hash } });
  });

  test("a bad address is explained in the page", async () => {
    await open("?level=<i>three</i>");
    expect(await notice("error", "cannot start")).toContain("<i>three</i>");
  });
}
