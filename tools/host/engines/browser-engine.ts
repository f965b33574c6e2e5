/**
 * A browser as an engine. Each run has a new worker, whose page can still say where it is when it hangs. Runs take
 * turns, and the browser is started anew after a stop, so a game that brings it down takes no other run with it.
 */
import { messageOf } from "../../../src/values/internal.ts";
import { BEAT_BYTES } from "../runner/beat.ts";
import type { Job, Realm, Report } from "../runner/task.ts";
import { openPuppeteerTab } from "./browser.ts";
import { bundleHost, bundleOf } from "./bundle.ts";
import type { Engine, Tab } from "./engine.ts";
import { type BrowserName, startFirst } from "./find-browser.ts";
import { openWebKitTab } from "./webkit.ts";

/** A page may share memory with its worker only if it is served with these. */
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export async function openBrowserEngine(name: BrowserName, executables: string[]): Promise<Engine> {
  const host = await bundleHost("worker");
  /** Settles when the last realm that was asked for has gone. */
  let turn = Promise.resolve();
  let tab: Tab | undefined;
  const beat = new Uint8Array(BEAT_BYTES);
  // It serves an empty page and nothing else: the game's code goes through the debugging connection.
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response("<!doctype html>", { headers: { ...ISOLATED, "Content-Type": "text/html" } }),
  });

  function onBeat(bytes: number[]): void {
    beat.set(bytes);
  }

  function openTab(): Promise<Tab> {
    return startFirst(name, executables, async (executable) => {
      const url = server.url.href;
      const opened = await (name === "webkit"
        ? openWebKitTab(executable, url, onBeat)
        : openPuppeteerTab(name, executable, url, onBeat));
      // Runs are compared with each other, so all must come from the same browser.
      executables = [executable];
      return opened;
    });
  }

  async function quit(): Promise<void> {
    const running = tab;
    tab = undefined;
    await running?.close();
  }

  /** One realm at a time, since a hang ends the whole browser. */
  async function open(job: Job): Promise<Realm> {
    const bundle = await bundleOf(job);
    const gone = Promise.withResolvers<void>();
    const before = turn;
    turn = gone.promise;
    await before;
    try {
      tab ??= await openTab();
    } catch (error) {
      gone.resolve();
      throw error;
    }
    const page = tab;
    let isSound = false;
    beat.fill(0);
    return {
      async run(next) {
        const report: Report = await page
          .run(host, bundle, JSON.stringify(next))
          .then(JSON.parse, (error) => ({ reason: `crashed its page (${messageOf(error)})` }));
        isSound = "value" in report;
        return report;
      },
      lastBeat: () => beat,
      [Symbol.dispose]: () => gone.resolve(isSound ? undefined : quit()),
    };
  }

  async function close(): Promise<void> {
    await turn;
    await quit();
    await server.stop(true);
  }

  try {
    tab = await openTab();
  } catch (error) {
    await close();
    throw error;
  }
  return { name, open, close };
}
