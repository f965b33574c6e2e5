import { afterAll, describe, expect } from "bun:test";
import { resolve } from "node:path";
import { serve } from "../../tools/host/pages/serve.ts";
import { testIn } from "../support/browsers.ts";
import { openBrowser } from "../support/open-browser.ts";

const built = await Bun.build({ entrypoints: [resolve(import.meta.dir, "../../src/pixi/host/slots.ts")] });
const script = `${await built.outputs[0].text()}
  globalThis.game = { text: "", save: () => game.text, load: (text) => ({ ok: true, value: void (game.text = text) }) };
  globalThis.slotsOf = (id, saveable = game) => openSlots(id, saveable);
  globalThis.problem = ({ error }) => error && error.code + ": " + error.message;`;
const server = serve({
  port: 0,
  handle: ({ url }) =>
    url.endsWith(".js")
      ? new Response(script, { headers: { "Content-Type": "text/javascript" } })
      : new Response('<script type="module" src="slots.js"></script>', { headers: { "Content-Type": "text/html" } }),
});
afterAll(() => server.stop(true));

describe.each(["chromium", "firefox"])("slots in %s", (name) => {
  const test = testIn(name);
  let launched = null;
  afterAll(async () => (await launched)?.close());

  async function openPage(url = server.url.href) {
    launched ??= openBrowser(name);
    const page = await (await launched).browser.newPage();
    await page.goto(url);
    return page;
  }

  test("the first save asks the browser to keep the slots, and waits for no answer", async () => {
    const page = await openPage();
    const seen = await page.evaluate(async () => {
      let asked = 0;
      navigator.storage.persist = () => new Promise(() => asked++);
      const slots = slotsOf("persist");
      await slots.list();
      return [asked, (await slots.save("a")).ok, (await slots.save("b")).ok, asked];
    });
    expect(seen).toEqual([0, true, true, 1]);
  });

  test("calls take effect in order, awaited or not, in one millisecond, and outlast the page", async () => {
    const page = await openPage();
    const before = await page.evaluate(async () => {
      Date.now = () => 5;
      const slots = slotsOf("order");
      for (const [index, slot] of ["b", "gone", "__proto__", "a", "b"].entries()) {
        game.text = `save ${index}`;
        slots.save(slot);
      }
      game.text = "unsaved";
      slots.remove("gone");
      await slots.load("b");
      return [game.text, (await slots.list()).value];
    });
    expect(before).toEqual(["save 4", ["b", "a", "__proto__"].map((name) => ({ name, savedAt: 5 }))]);
    await page.reload();
    const after = await page.evaluate(async () => {
      await slotsOf("order").load("a");
      return [game.text, (await slotsOf("another game").list()).value];
    });
    expect(after).toEqual(["save 3", []]);
  });

  test("a failure says so, loses nothing and leaves no connection open", async () => {
    const page = await openPage();
    const seen = await page.evaluate(async () => {
      const slots = slotsOf("failing");
      const broken = slotsOf("failing", { save: () => JSON.parse("{"), load: () => ({ ok: false, error: "damaged" }) });
      game.text = "kept";
      await slots.save("a");
      game.text = "running";
      const failures = await Promise.all([slots.load("b"), slots.save(""), broken.save("a"), broken.load("a")]);
      const running = game.text;
      await slots.load("a");
      const deletion = await new Promise((done) => {
        const request = indexedDB.deleteDatabase("ticktape:failing");
        request.onsuccess = request.onblocked = ({ type }) => done(type);
      });
      return [...failures.map(problem), running, game.text, deletion];
    });
    expect(seen).toEqual([
      expect.stringContaining('unknown slot "b"; use one of: a'),
      expect.stringContaining("must be a non-empty string"),
      expect.stringContaining('not saved, and the slot "a" is as it was'),
      expect.stringContaining("the game is as it was: damaged"),
      "running",
      "kept",
      "success",
    ]);
  });

  if (name !== "chromium") return;
  test("a full disk keeps the earlier save", async () => {
    // An origin of its own, because Chromium caches the free space of one that it has written to.
    const origin = `http://localhost:${server.port}`;
    const page = await openPage(origin);
    await (await page.createCDPSession()).send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 500_000 });
    const seen = await page.evaluate(async () => {
      const slots = slotsOf("full");
      game.text = "small";
      await slots.save("a");
      game.text = Array.from({ length: 200_000 }, Math.random).join();
      const failures = [await slots.save("a"), await slots.save("b")].map(problem);
      await slots.load("a");
      return [...failures, game.text, (await slots.list()).value.length];
    });
    expect(seen).toEqual([expect.stringMatching(/^storage-full/), expect.stringMatching(/^storage-full/), "small", 1]);
  });
});
