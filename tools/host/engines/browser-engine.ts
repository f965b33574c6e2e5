/**
 * A browser as an engine. Each run has a new worker, whose page can still say where it is when it hangs. Runs take
 * turns, and the browser is started anew after a stop, so a game that brings it down takes no other run with it.
 */
import pLimit from "p-limit";
import { messageOf } from "../../../src/core/internal.ts";
import type { Trace } from "../../../src/replay/internal.ts";
import type { Beat } from "../processes/heartbeat.ts";
import { type Answer, type Reported, supervise } from "../processes/supervise.ts";
import type { Subject } from "../project/subject.ts";
import { openPuppeteerTab } from "./browser.ts";
import { bundleHost } from "./bundle.ts";
import type { Engine, EngineSetup, Tab } from "./engine.ts";
import { type BrowserName, startFirst } from "./find-browser.ts";
import { openWebKitTab } from "./webkit.ts";

/** A page may share memory with its worker only if it is served with these. */
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export async function openBrowserEngine(name: BrowserName, executables: string[], setup: EngineSetup): Promise<Engine> {
  const host = await bundleHost("worker");
  const limit = pLimit(1);
  let tab: Tab | undefined;
  let beat: Beat = { count: 0 };
  // It serves an empty page and nothing else: the game's code goes through the debugging connection.
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: () => new Response("<!doctype html>", { headers: { ...ISOLATED, "Content-Type": "text/html" } }),
  });

  function onBeat(latest: Beat): void {
    beat = latest;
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

  async function trace({ module, inputs }: Subject, watch?: number): Promise<Answer<Trace>> {
    const bundle = await setup.bundleOf(module);
    tab ??= await openTab();
    beat = { count: 0 };
    const report = tab.run(host, bundle, JSON.stringify({ inputs, watch })).then(
      (text): Reported<Trace> => JSON.parse(text),
      (error) => ({ reason: `crashed its page (${messageOf(error)})` }),
    );
    const answer = await supervise(report, () => beat, setup.timeoutSeconds);
    if (answer.stop) await quit();
    return answer;
  }

  async function close(): Promise<void> {
    limit.clearQueue();
    await quit();
    await server.stop(true);
  }

  try {
    tab = await openTab();
  } catch (error) {
    await close();
    throw error;
  }
  return { name, trace: (subject, watch) => limit(trace, subject, watch), close };
}
