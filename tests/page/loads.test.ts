import { afterAll, describe, expect } from "bun:test";
import { join } from "node:path";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { pageScript } from "../../tools/host/page-runs/page-script.ts";
import { openReplayTab } from "../../tools/host/page-runs/replay-tab.ts";
import { openSealedContext } from "../../tools/host/page-runs/sealed-context.ts";
import { openSite } from "../../tools/host/page-runs/site.ts";
import { testIn, wholeChromium } from "../support/browsers.ts";
import { useProjects } from "../support/project.ts";
import { DETAILS, logging, RACE, SOURCES, WORKER, waysOut } from "./loading-pages.ts";

const makeProject = useProjects();
const SETTING = { width: 200, height: 200, pixelRatio: 1, address: "", storage: {}, answers: {} };
const SLOW_MS = 150;

function serve(fetch) {
  return Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
}

/** Counts whatever reaches it, by TCP or UDP. */
async function openOtherHost() {
  const heard = [];
  const socket = {
    open(from) {
      heard.push("tcp");
      from.end();
    },
    data() {},
  };
  const tcp = Bun.listen({ hostname: "127.0.0.1", port: 0, socket });
  const udp = await Bun.udpSocket({ hostname: "127.0.0.1", socket: { data: () => void heard.push("udp") } });
  const host = `127.0.0.1:${tcp.port}`;
  function close() {
    tcp.stop(true);
    udp.close();
  }
  return { heard, host, ways: waysOut(host, udp.port), [Symbol.dispose]: close };
}

const SEALED = "a sealed context reaches no other port, even with no policy and no script of ours";

async function expectSealed(browser) {
  using other = await openOtherHost();
  const hints = ["prefetch", "preconnect"].map((rel) => `<link rel="${rel}" href="http://${other.host}/${rel}">`);
  await using server = serve(() => new Response(hints.join(""), { headers: { "Content-Type": "text/html" } }));
  const sealed = openSealedContext(browser, server.url);
  const ways = Object.fromEntries(other.ways);
  try {
    const tab = await (await sealed.context).newPage();
    await tab.goto(server.url.href);
    for (const use of ["WebSocket", `a request to ${other.host}`, "WebRTC", "an iframe"])
      await tab.evaluate(`{ ${ways[use]}; 0 }`);
    await tab.evaluate(`${ways["another window"]}; new Promise((done) => setTimeout(done, 500))`);
    await tab.goto(`http://${other.host}/away`).catch(() => {});
  } finally {
    await sealed.close();
  }
  expect(other.heard).toEqual([]);
}

testIn("chromium")(`in the whole of chromium, ${SEALED}`, async () => {
  const { browser, close } = await launchBrowser("chromium", wholeChromium(), { isSealed: true });
  await expectSealed(browser).finally(close);
});

describe.each(["chromium", "firefox"])("in %s", (name) => {
  let launched = null;
  afterAll(async () => (await launched)?.close());
  async function browser() {
    launched ??= launchBrowser(name, undefined, { isSealed: true });
    return (await launched).browser;
  }

  /** Each tick's result, from tick 0. `ticks` has the inputs of each later one. */
  async function replay(pageFiles, ticks, { setting = {}, conditions = {} } = {}) {
    const { dir: root } = makeProject(pageFiles);
    const files = { root, page: join(root, "index.html"), observe: join(root, "observe.js") };
    const site = await openSite(files);
    const respond = (request, script) =>
      Bun.sleep(request.url.includes("slow") ? SLOW_MS : 0).then(() => site.respond(request, script));
    const opening = { files, seed: 1, setting: { ...SETTING, ...setting }, paints: false };
    const tab = openReplayTab(await browser(), { ...site, respond }, opening, conditions);
    try {
      const results = [await tab.opened];
      for (const inputs of ticks) results.push(await tab.tick({ inputs }));
      return results;
    } finally {
      await Promise.all([tab.close(), site.close()]);
    }
  }
  const troubles = (results) => results.flatMap(({ error, uncontrolled }) => [error ?? [], uncontrolled ?? []].flat());

  testIn(name)("loads end in the order asked for, at tick 0, however slow their files are", async () => {
    const results = await replay(RACE, [], { conditions: { hasSlowAssets: true } });
    expect(troubles(results)).toEqual([]);
    expect(results[0].observed).toEqual(["slow", ...Object.keys(SOURCES)]);
  });

  if (name === "chromium")
    testIn(name)("without our script, each of those loads overtakes one that was asked for before it", async () => {
      const { dir: root } = makeProject(RACE);
      const overtaken = Promise.withResolvers();
      await using server = serve(async ({ url }) => {
        if (url.includes("slow")) await overtaken.promise;
        const file = Bun.file(join(root, new URL(url).pathname));
        return (await file.exists()) ? new Response(file) : new Response("", { status: 404 });
      });
      await using tab = await (await browser()).newPage();
      await tab.goto(`${server.url}index.html`);
      await tab.waitForFunction(`log.length === ${Object.keys(SOURCES).length}`);
      overtaken.resolve();
      await tab.waitForFunction(`log.includes("slow")`);
      expect(await tab.evaluate("log.at(-1)")).toBe("slow");
    });

  testIn(name)(
    "a page is told of each load as a browser tells it, and keeps its own storage and one sort",
    async () => {
      const results = await replay(DETAILS, [[], []], { setting: { storage: { best: "7" } } });
      expect(troubles(results)).toEqual([]);
      const xhr = "readystatechange1 loadstart1";
      expect(results[2].observed).toEqual([
        "first async",
        "second async",
        "first tag",
        "second tag",
        { before: [true, false, 0] },
        { after: [true, 3] },
        {
          xhr: `${xhr} readystatechange4 abort4 loadend4 ${xhr} readystatechange2 readystatechange3 progress3:5 readystatechange4 load4:5 loadend4:5 hello`,
        },
        { stream: "hello" },
        { abort: "AbortError" },
        { import: ["hello!", "hello!"] },
        { storage: [{ best: "7", level: "2" }, 2, null, "b=2", ["mine"], "cached"] },
        { sort: "1,2,3,,1,2" },
        { shuffle: "afgecdbhijkl" },
        { worker: ["slow", "hello", 0.11289946478791535] },
        { time: 0 },
        { sleeps: "woke" },
      ]);
    },
  );

  testIn(name)("a worker's messages come at the ticks at which a person got them", async () => {
    const from = (target) => [{ type: "worker", target, init: {} }];
    const setting = { answers: { "are a worker's messages inputs": true } };
    const results = await replay(WORKER, [[], from("1"), from("1"), from("2")], { setting });
    expect(results[3].observed).toEqual([
      [1, 33],
      [2, 50],
    ]);
    expect(troubles(results)).toMatchObject([
      { message: expect.stringContaining("from worker 2 at this tick, but the page has made 1") },
    ]);
  });

  testIn(name)("what a replay cannot repeat is named with its line, and reaches no other host", async () => {
    using other = await openOtherHost();
    const code = other.ways.map(([, way]) => `setTimeout(() => { try { ${way} } catch {} });`).join("\n");
    const alias = other.host.replace("127.0.0.1", "localhost");
    const tags = `\n<script src="http://${alias}/library.js"></script>\n<script src="game.js"></script>`;
    const results = await replay(logging(tags, { "game.js": code }), [[], []]);
    const lines = troubles(results).map(({ name, stack }) => [name, /\w+\.(js|html):\d+/.exec(stack)?.[0]]);
    expect(lines).toEqual([
      [`a request to ${alias}`, "index.html:2"],
      ...other.ways.map(([use], index) => [use, `game.js:${index + 1}`]),
    ]);
    expect(other.heard).toEqual([]);
  });

  if (name === "chromium")
    testIn(name)("a page that a person plays neither sees nor changes what they have stored", async () => {
      const start = { seed: 1, setting: SETTING, paints: true };
      await using server = serve(({ url }) =>
        url.endsWith(".js")
          ? pageScript(start)
          : new Response(url.endsWith("ours") ? '<script src="ours.js"></script>' : "", {
              headers: { "Content-Type": "text/html" },
            }),
      );
      const read = `Promise.all([{ ...localStorage }, { ...sessionStorage }, document.cookie, caches.keys(), indexedDB.databases()])`;
      const write = (word) =>
        `localStorage.clear(); localStorage.a = sessionStorage.a = "${word}"; document.cookie = "a=${word}";`;
      await using tab = await (await browser()).newPage();
      await tab.goto(server.url.href);
      await tab.evaluate(
        `${write("mine")} caches.open("a").then(() => new Promise((done) => indexedDB.open("a").onsuccess = done))`,
      );
      const before = await tab.evaluate(read);
      await tab.goto(`${server.url}ours`);
      expect(await tab.evaluate("[localStorage.a, sessionStorage.length, document.cookie].join()")).toBe(",0,");
      await tab.evaluate(`${write("run")} new Promise((done) => indexedDB.deleteDatabase("a").onsuccess = done)`);
      await tab.goto(server.url.href);
      expect(await tab.evaluate(read)).toEqual(before);
    });

  testIn(name)(SEALED, async () => expectSealed(await browser()));
});
