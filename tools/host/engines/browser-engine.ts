/**
 * A browser as an engine. Each run has a new worker, whose page can still say where it is when it hangs. Runs take
 * turns, and the browser is started anew after a stop, so a game that brings it down takes no other run with it.
 */
import pLimit from "p-limit";
import type { Page } from "puppeteer-core";
import { messageOf } from "../../../src/core/internal.ts";
import type { Trace } from "../../../src/replay/internal.ts";
import type { Beat } from "../processes/heartbeat.ts";
import { type Answer, type Reported, supervise } from "../processes/supervise.ts";
import type { Subject } from "../project/subject.ts";
import { type BrowserName, type LaunchedBrowser, launchBrowser } from "./browser.ts";
import { bundleHost } from "./bundle.ts";
import type { Engine, EngineSetup } from "./engine.ts";
import { runInWorker } from "./realm/page-host.ts";

/** A page may share memory with its worker only if it is served with these. */
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export async function openBrowserEngine(name: BrowserName, setup: EngineSetup): Promise<Engine> {
  const host = await bundleHost("worker");
  const limit = pLimit(1);
  let launched: LaunchedBrowser | undefined = await launchBrowser(name, setup.executable);
  let page: Page | undefined;
  let beat: Beat = { count: 0 };
  // It serves an empty page and nothing else: the game's code goes through the debugging connection.
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response("<!doctype html>", { headers: { ...ISOLATED, "Content-Type": "text/html" } }),
  });

  async function openPage(): Promise<Page> {
    launched ??= await launchBrowser(name, setup.executable);
    const opened = await launched.browser.newPage();
    await opened.goto(server.url.href);
    await opened.exposeFunction("reportBeat", (latest: Beat) => {
      beat = latest;
    });
    return opened;
  }

  async function quit(): Promise<void> {
    const running = launched;
    launched = page = undefined;
    await running?.close();
  }

  async function trace({ module, inputs }: Subject, watch?: number): Promise<Answer<Trace>> {
    const bundle = await setup.bundleOf(module);
    page ??= await openPage();
    beat = { count: 0 };
    const report = reportOf(page, host, bundle, JSON.stringify({ inputs, watch }));
    const answer = await supervise(report, () => beat, setup.timeoutSeconds);
    if (answer.stop) await quit();
    return answer;
  }

  return {
    name,
    trace: (subject, watch) => limit(trace, subject, watch),
    async close() {
      limit.clearQueue();
      await quit();
      await server.stop(true);
    },
  };
}

function reportOf(page: Page, host: string, bundle: string, request: string): Promise<Reported<Trace>> {
  const { promise, resolve } = Promise.withResolvers<Reported<Trace>>();
  const crashed = (error: unknown): void => resolve({ reason: `crashed its page (${messageOf(error)})` });
  page.once("error", crashed);
  page.evaluate(runInWorker, host, bundle, request).then((text) => resolve(JSON.parse(text)), crashed);
  return promise.finally(() => page.off("error", crashed));
}
