/** Matches in real browsers, through the real `ticktape relay`. */
import { afterAll, afterEach, beforeAll, expect } from "bun:test";
import { joinRoom } from "ticktape/net";
import { decodeReplay, verifyReplay } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import { buildForBrowser } from "../../tools/host/pages/build.ts";
import { until as poll, runServer } from "../dev/dev-project.ts";
import { testIn } from "../support/browsers.ts";
import { openBrowser } from "../support/open-browser.ts";
import { until } from "../support/page.ts";
import { ROOT, useProjects } from "../support/project.ts";
import tag, { tagWith } from "../support/tag.ts";

const HTML = '<!doctype html><meta charset="utf-8"><body><script type="module" src="/page.js"></script>';
const inChromium = testIn("chromium");
const project = useProjects()({
  "ticktape.config.ts": `export default { games: [{ module: ${JSON.stringify(`${ROOT}/tests/support/tag.ts`)} }] };`,
});
const [opened, problems, rivals] = [{}, [], []];
let [relay, site] = [];

beforeAll(async () => {
  const entry = `${import.meta.dir}/match-page.ts`;
  const building = buildForBrowser(
    entry,
    `import handles from ${JSON.stringify(entry)}; Object.assign(globalThis, handles);`,
  );
  relay = await runServer(project, "relay");
  const [script] = (await building).outputs;
  const routes = {
    "/": new Response(HTML, { headers: { "Content-Type": "text/html" } }),
    "/page.js": new Response(await script.text(), { headers: { "Content-Type": script.type } }),
  };
  site = Bun.serve({ hostname: "127.0.0.1", port: 0, routes });
});
afterEach(async () => {
  for (const leave of rivals.splice(0)) leave();
  for (const opening of Object.values(opened)) await (await opening).page.evaluate(() => clear());
  expect(problems.splice(0)).toEqual([]);
});
afterAll(async () => {
  await Promise.all(Object.values(opened).map(async (opening) => (await opening).close()));
  relay.stop();
  await site.stop(true);
});

async function pageIn(name) {
  opened[name] ??= openBrowser(name, { isWhole: true }).then(async ({ browser, close }) => {
    const page = await browser.newPage();
    page.on("pageerror", ({ message }) => problems.push(message));
    await page.goto(site.url.href);
    await until(page, () => Boolean(globalThis.joinTag)).catch(() => problems.push("the page did not load"));
    return { page, close };
  });
  return (await opened[name]).page;
}

/** A player in Bun has seat 0, and the page comes second. */
async function against(room, options = {}) {
  const page = await pageIn("chromium");
  const rival = await joinRoom(tag, { url: relay.url, room, startWith: 1 });
  const timer = setInterval(() => rival.update(), 10);
  rivals.push(() => clearInterval(timer) ?? rival.leave());
  const player = await page.evaluate((given) => joinTag(given), { url: relay.url, room, ...options });
  return { page, rival, player };
}

const inputsOf = (match, player) =>
  match
    .replay()
    .actions.flatMap(({ name, value, player: by = 0 }) => (by === player && name !== "away" ? [[name, value]] : []));

testIn("chromium", "firefox")(
  "Chromium and Firefox roll back, agree, and leave a replay that Bun verifies",
  async () => {
    const pages = await Promise.all([pageIn("chromium"), pageIn("firefox")]);
    const each = (ask, ...args) => Promise.all(pages.map((page) => page.evaluate(ask, ...args)));
    const players = await each((url) => joinArena({ url, room: "arena", seed: 7 }), relay.url);
    expect(players.toSorted()).toEqual([0, 1]);
    const hasPlayed = () => match.rollbacks >= 3 && match.confirmedTick > 120;
    for (let turn = 0; turn < 8 || (await each(hasPlayed)).includes(false); turn++) {
      await pages[turn % 2].keyboard.press(["KeyW", "KeyD", "KeyS", "KeyA"][(turn >> 1) % 4], { delay: 40 });
      await pages[turn % 2].mouse.click(30 + (turn % 40), 50);
    }

    const tick = Math.max(...(await each(() => match.confirmedTick)));
    for (const page of pages) await until(page, (goal) => match.confirmedTick >= goal, tick);
    const hashes = await each((at) => confirmedHashes[at], tick);
    expect(hashes).toEqual([expect.any(String), hashes[0]]);
    expect(await each(() => [match.desync, match.status])).toEqual([
      [null, "playing"],
      [null, "playing"],
    ]);
    const replays = (await each(() => replayText())).map((text) => decodeReplay(text).value);
    expect(replays.map(({ recordedOn }) => /Firefox|Chrome/.exec(recordedOn)[0])).toEqual(["Chrome", "Firefox"]);
    for (const replay of replays) {
      expect(verifyReplay(arena, replay).status).toBe("passed");
      const acts = new Set(replay.actions.map(({ name, player = 0 }) => `${player} ${name}`));
      expect([...acts]).toEqual(expect.arrayContaining(["0 moveY", "1 moveY", "0 fire", "1 fire"]));
    }
  },
);

inChromium("the first bindings go to the page's own seat, and a held key outlasts rollbacks", async () => {
  const { page, rival, player } = await against("held");
  expect(player).toBe(1);
  await page.keyboard.down("KeyD");
  await poll(() => inputsOf(rival, 1).length > 0);
  let x = 0;
  const before = await page.evaluate(() => match.rollbacks);
  await poll(() => {
    rival.act({ type: "pointer", name: "aim", x: ++x, y: 0 });
    return page.evaluate((goal) => match.rollbacks >= goal, before + 5);
  });
  const tick = await page.evaluate(() => match.sim.tick);
  await poll(() => rival.confirmedTick > tick + 5);
  expect(inputsOf(rival, 1)).toEqual([["move", 1]]);
  await page.keyboard.up("KeyD");
  await poll(() => inputsOf(rival, 1).length > 1);
  expect(inputsOf(rival, 1)).toEqual([
    ["move", 1],
    ["move", 0],
  ]);
  expect(inputsOf(rival, 0).filter(([name]) => name !== "aim")).toEqual([]);
  expect(await page.evaluate(() => overlay())).toMatchObject({
    seat: "1, 2 of 2 taken",
    "round trip": expect.stringMatching(/^\d+ ms$/),
    rollbacks: expect.stringMatching(/^[1-9]\d*, of [\d.]+ ticks each$/),
  });
});

inChromium("a match refuses to pause, load or restart, and unmounting leaves it", async () => {
  const { page, rival } = await against("refusals");
  const refusals = await page.evaluate(async () => {
    const { driver, slots } = session;
    await slots.save("slot");
    const thrown = [driver.pause, driver.stepOnce, () => Object.assign(driver, { speed: 2 }), session.restart].map(
      (work) => {
        try {
          return work() && "";
        } catch (error) {
          return error.message;
        }
      },
    );
    return [...thrown, session.load(session.save()).error.message, (await slots.load("slot")).error.message];
  });
  expect(refusals).toEqual(Array(6).fill(expect.stringContaining("match")));
  await until(page, (goal) => match.confirmedTick > goal && !session.crash, rival.confirmedTick + 5);
  expect(rival.seats).toEqual([true, true]);
  expect(await page.evaluate(() => session.unmount() ?? match.status)).toBe("ended");
  // A seat that was only dropped would be kept from a newcomer.
  await poll(() => !rival.seats[1]);
  expect(await page.evaluate((url) => joinTag({ url, room: "refusals" }), relay.url)).toBe(1);
});

inChromium("a spectator sees the match, and its keys do nothing", async () => {
  const { page, rival, player } = await against("watched", { spectator: true });
  await page.keyboard.press("KeyD", { delay: 50 });
  rival.act({ type: "press", name: "jump" });
  await until(page, () => session.sim.events("jump").length > 0);
  expect([player, inputsOf(rival, 0), inputsOf(rival, 1)]).toEqual([null, [["jump", undefined]], []]);
  expect(await page.evaluate(() => [overlay().seat, Boolean(session.crash)])).toEqual([
    "spectator, 1 of 2 taken",
    false,
  ]);
});

inChromium("a hidden tab lets go of its keys, keeps up with no frames, and draws again when it is shown", async () => {
  const { page, rival } = await against("hidden");
  await page.keyboard.down("KeyD");
  await poll(() => inputsOf(rival, 1).length > 0);
  await page.evaluate(() => {
    globalThis.drawn = 0;
    session.onFrame(() => drawn++);
    document.addEventListener("visibilitychange", () => Object.assign(globalThis, { wasSent: !match.play.isIdle }), {
      once: true,
    });
  });
  const cover = await page.browser().newPage();
  await until(page, () => document.hidden);
  expect(await page.evaluate(() => wasSent)).toBe(true);
  await poll(() => inputsOf(rival, 1).length > 1);
  expect(inputsOf(rival, 1).at(-1)).toEqual(["move", 0]);
  const frames = await page.evaluate(() => drawn);
  await until(page, (goal) => match.confirmedTick > goal, rival.confirmedTick + 30);
  expect(await page.evaluate(() => drawn)).toBe(frames);
  await cover.close();
  await page.bringToFront();
  await page.keyboard.up("KeyD");
  await until(page, (goal) => session.sim.tick > goal, rival.confirmedTick);
  expect(await page.evaluate(() => [match.desync, match.status])).toEqual([null, "playing"]);
});

inChromium("a desync is named on the page, and ticktape diff finds it in the two downloads", async () => {
  const page = await pageIn("chromium");
  await page.evaluate(
    (url) => Promise.all([0.5, 0.25].map((push) => joinTag({ url, room: "windy", push }))),
    relay.url,
  );
  await until(page, () => document.querySelectorAll("[role=alert]").length === 2);
  for (const notice of await page.$$("[role=alert]")) {
    expect(await notice.evaluate(({ textContent }) => textContent)).toMatch(
      /tick 20, in the system "wind".* Runner\.x is 8\.2?5 .* 8\.2?5/,
    );
    expect(await notice.evaluate(({ textContent }) => textContent)).toContain("run ticktape audit");
    expect((await notice.boundingBox()).height).toBeLessThanOrEqual(260 / 4);
    await (await notice.$("button")).click();
    await (await notice.$("button:last-child")).click();
  }
  expect(await page.$("[role=alert]")).toBeNull();
  const files = await page.evaluate(() =>
    Promise.all(downloads.splice(0).map(async ({ name, href }) => [name, await (await fetch(href)).text()])),
  );
  for (const file of files) project.write(...file);
  const { code, out } = project.run("diff", "tag-desync-player-0.replay.json", "tag-desync-player-1.replay.json");
  expect([code, out]).toEqual([1, expect.stringMatching(/tick 20\b[\s\S]*Runner\.x.*8\.2?5.*8\.2?5/)]);
});

inChromium(
  "a page that crashes alone plays on, is told of a later desync, and offers the run that strayed",
  async () => {
    const page = await pageIn("chromium");
    const options = { url: relay.url, room: "stray", players: 3 };
    const steady = tagWith(function slip() {});
    const [player, ...others] = await Promise.all([
      page.evaluate((given) => joinTag({ ...given, isFaulty: true }), options),
      joinRoom(steady, options),
      joinRoom(steady, options),
    ]);
    const timer = setInterval(() => others.map((other) => other.update()), 10);
    rivals.push(() => clearInterval(timer) ?? others.map((other) => other.leave()));
    await until(page, () => alerts().join().includes("at tick 200") && session.sim.tick > 260);
    expect(await page.evaluate(() => [alerts(), Boolean(session.crash)])).toEqual([
      [expect.stringMatching(/^This game strayed.*Score\.tags/)],
      false,
    ]);
    await page.click("[role=alert] button");
    const [name, text] = await page.evaluate(async () => {
      const { name, href } = downloads.pop();
      return [name, await (await fetch(href)).text()];
    });
    expect(name).toBe(`tag-desync-player-${player}.replay.json`);
    expect(verifyReplay(steady, decodeReplay(text).value)).toMatchObject({ ok: false, tick: 200 });
  },
);

inChromium("a spectator waits in an empty room, and a relay that stops is no refusal and no crash", async () => {
  const [page, own] = [await pageIn("chromium"), await runServer(project, "relay")];
  try {
    const watching = page.evaluate(
      (url) => joinTag({ url, room: "a", spectator: true, onWaiting: (seats) => (globalThis.waits ??= seats) }),
      own.url,
    );
    await until(page, () => globalThis.waits?.length === 0);
    const player = await joinRoom(tag, { url: own.url, room: "a", players: 1 });
    rivals.push(() => player.leave());
    await watching;
  } finally {
    await own.stop();
  }
  // Windows has no signal that lets the relay say goodbye.
  if (process.platform === "win32") return;
  await until(page, () => alerts().length > 0);
  expect(await page.evaluate(() => alerts())).toEqual([expect.stringMatching(/^The relay has stopped(?!.*refused)/)]);
  await page.click("[role=alert] button");
  expect(await page.evaluate(() => downloads.pop().name)).toBe("tag-match.replay.json");
});
