/** A second player on the dev page, from the button to going back. Each test goes on from the one before. */

import { afterAll, expect } from "bun:test";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { useAgents } from "../mcp/agent.ts";
import { testIn, wholeChromium } from "../support/browsers.ts";
import { newLightPage } from "../support/light-page.ts";
import { useProjects } from "../support/project.ts";
import { runDev, until } from "./dev-project.ts";

const test = testIn("chromium");
const connectAgent = useAgents();
const project = useProjects()({
  "ticktape.config.ts": 'export default { games: [{ module: "game.ts", renderer: "renderer.ts" }] };',
  "game.ts": `import { action, defineGame, field, resource } from "ticktape";
    const [Move, Walked] = [action.axis("move"), resource("Walked", { first: field.f64, second: field.f64 })];
    function walk({ world, input, config, end }) {
      if (input.axis(Move, 0) < 0) end({ result: "win" });
      world.resource(Walked).first += input.axis(Move, 0);
      if (config.players > 1) world.resource(Walked).second += 1 * input.axis(Move, 1);
    }
    const config = { players: field.int(1, 4) };
    export default defineGame({ id: "duo", config, resources: [Walked], actions: [Move], stages: { update: [walk] } });`,
  "renderer.ts": `import { defineRenderer } from "ticktape/browser";
    import game from "./game.ts";
    export default defineRenderer(game, {
      width: 160,
      height: 90,
      bindings: { move: [["ArrowLeft", "ArrowRight"]] },
      setup({ element, player, isOnline }) {
        element.textContent = isOnline ? "seat " + player : "local";
        (globalThis.setups ??= []).push(isOnline);
      },
    });`,
});
let [launched, server, first, second] = [];
afterAll(async () => {
  server?.stop();
  await launched?.close();
});

/** A reload may cut a question short, and then it is asked again. */
const waitFor = (page, ask, ...args) => until(() => page.evaluate(ask, ...args).catch(() => undefined));
const shows = (page, selector, text) =>
  waitFor(
    page,
    (at, wanted) => document.querySelector(`${at}:not([hidden])`).textContent.includes(wanted),
    selector,
    text,
  );
const seated = (page) =>
  waitFor(
    page,
    () => !window.isOld && ticktape.match.confirmedTick > 0 && [ticktape.match.player, ticktape.match.secret],
  );
const walked = (page) => page.evaluate(() => ticktape.match.confirmed.snapshot().resources.Walked);

async function windowOpenedBy(selector) {
  const { browser } = launched;
  const known = browser.targets();
  await first.click(selector);
  const target = await browser.waitForTarget((one) => !known.includes(one) && one.url().includes("player=1"));
  return target.page();
}

async function bothReloadBy(cause) {
  for (const page of [first, second]) await page.evaluate(() => Object.assign(window, { isOld: true }) && undefined);
  await cause();
  expect([(await seated(first))[0], (await seated(second))[0]]).toEqual([0, 1]);
}

test("the button opens a second window, whose keys reach the first over a line that the sliders slow", async () => {
  [launched, server] = await Promise.all([launchBrowser("chromium", wholeChromium()), runDev(project)]);
  first = await newLightPage(launched.browser);
  await first.setViewport({ width: 860, height: 620 });
  await first.goto(`${server.page}?seed=5`);
  await waitFor(first, () => Boolean(window.ticktape));
  second = await windowOpenedBy("#second-player");
  expect([(await seated(first))[0], (await seated(second))[0]]).toEqual([0, 1]);
  await shows(second, "#stage", "seat 1");
  expect(await second.evaluate(() => [setups, document.querySelector("body > [inert]")])).toEqual([
    [false, true],
    null,
  ]);
  await shows(first, "#match-notes", "players is set to 2");
  expect(await first.evaluate(() => [ticktape.sim.seed, ticktape.sim.config.players])).toEqual([5, 2]);
  expect(await first.$$eval("#restart, .pause, .step", (all) => all.some((one) => one.checkVisibility()))).toBe(false);

  await first.click("#delayMs");
  await shows(second, "#delayMs-value", "150 ms");
  await waitFor(second, () => ticktape.match.roundTripMs >= 290);
  await first.focus("#delayMs");
  await first.keyboard.press("Home");
  await shows(second, "#delayMs-value", "0 ms");
  await until(async () => {
    await second.keyboard.press("ArrowRight", { delay: 50 });
    return first.evaluate(() => ticktape.match.rollbacks > 0);
  });
  expect(await walked(first)).toEqual({ first: 0, second: expect.any(Number) });
  expect((await walked(first)).second).toBeGreaterThan(0);
});

test("windows that are reloaded at once, or closed, return to their seats", async () => {
  const seats = [await seated(first), await seated(second)];
  await Promise.all([first.reload(), second.reload()]);
  expect([await seated(first), await seated(second)]).toEqual(seats);
  await second.close();
  await shows(first, "#notice-seat", "Player 1 is away");
  second = await windowOpenedBy("#notice-seat .choice");
  expect(await seated(second)).toEqual(seats[1]);
  await waitFor(second, () => ticktape.match.confirmed.snapshot().resources.Walked.second > 0);
});

test("F8 saves the match, F9 is refused, and an agent may read and act but not move it", async () => {
  await second.keyboard.press("F9");
  await shows(second, "#notice-save", "A match cannot load a save");
  await second.keyboard.press("F8");
  await shows(second, "#notice-fixture", "Saved fixtures/replays/duo-run-seed-5.replay.json");
  expect(project.json("verify").results).toMatchObject([{ ok: true }]);

  const { call, refusal, client } = await connectAgent(project);
  await call("start", { target: "live" });
  expect(await refusal("step", { ticks: 1 })).toContain("cannot step: the page is in an online match");
  expect(await refusal("dispatch", { name: "move", value: 1, player: 0 })).toContain("the page is player 1");
  await call("dispatch", { name: "move", value: -1 });
  await until(async () => (await walked(second)).second < 0);
  expect(await refusal("start", { target: "live", seed: 2 })).toContain("cannot start: the page is in an online match");
  await client.close();
});

test("a window that was closed at the ending is shown it, and the ending is then agreed", async () => {
  await second.close();
  await shows(first, "#notice-seat", "Player 1 is away");
  const address = await first.$eval("#other-window", ({ href }) => href);
  await first.evaluate(() => ticktape.match.act({ type: "axis", name: "move", value: -1 }));
  await shows(first, "#state", "agreed up to");
  await first.evaluate((href) => void open(href, "_blank", "noopener,popup"), address);
  second = await (await launched.browser.waitForTarget((one) => one.url() === address)).page();
  await shows(second, "#state", "The match ended");
  await waitFor(first, () => !document.getElementById("state").textContent.includes("agreed up to"));
  expect(await second.evaluate(() => ticktape.match.confirmed.outcome.result)).toBe("win");
});

test("an edit starts a new match in both windows, and so does New match", async () => {
  await bothReloadBy(() => project.edit("game.ts", "1 * input", "2 * input"));
  await shows(second, "#notice-resume", "New code, so a new match");
  expect(await walked(second)).toEqual({ first: 0, second: 0 });
  const before = await seated(first);
  await bothReloadBy(() => second.click("#new-match"));
  expect(await seated(first)).not.toEqual(before);
});

test("a desync is shown with the line that writes the field", async () => {
  await bothReloadBy(() => project.edit("game.ts", "2 * input", "Math.random() + 2 * input"));
  for (const page of [first, second]) await shows(page, "#desync", "that system writes Walked.second at game.ts:6:");
  await bothReloadBy(() => project.edit("game.ts", "Math.random() + ", ""));
});

test("a restart of the server keeps the run for F8, and a window that comes back after it is told so", async () => {
  await first.evaluate(() => Object.assign(window, { isOld: true }) && undefined);
  await server.stop();
  await shows(first, "#connection", "offline");
  await first.keyboard.press("F8");
  await shows(first, "#notice-fixture", "start it, and save again");
  server = await runDev(project, new URL(server.url).port);
  await shows(first, "#notice-crash", "The relay has stopped");
  await shows(first, "#connection", "live");
  await first.keyboard.press("F8");
  await shows(first, "#notice-fixture", "Saved fixtures/replays/duo-run-seed-5-2.replay.json");
  expect(await first.evaluate(() => window.isOld)).toBe(true);
  await second.reload();
  await shows(second, "#notice-seat", "This match is over");
  await bothReloadBy(() => second.click("#notice-seat .choice"));
});

test("going back closes the second window, and restores the local run's config", async () => {
  await first.click("#play-locally");
  await until(() => second.isClosed());
  await shows(first, "#stage", "local");
  expect(await waitFor(first, () => [location.search, ticktape.sim.config.players, localStorage.length])).toEqual([
    "?seed=5",
    1,
    0,
  ]);
});

test("if the pop-up is blocked, the page waits with a link", async () => {
  await first.evaluate(() => Object.assign(window, { open: () => null }) && undefined);
  await first.click("#second-player");
  await shows(first, "#waiting", "Waiting for player 1");
  // There is no run to save yet, and the form must not be sent in its place.
  await first.keyboard.press("F8");
  second = await windowOpenedBy("#other-window");
  expect((await seated(second))[0]).toBe(1);
});
