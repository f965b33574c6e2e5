/** Runs Chromium or Firefox headless, with WebGL. Its processes and its profile end with the tool. */
import type { Browser, LaunchOptions } from "puppeteer-core";
import { reapIfKilled } from "../files/reaper.ts";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import type { OnBeat, Tab } from "./engine.ts";
import { findBrowser, startFirst } from "./find-browser.ts";
import { runInWorker } from "./realm/page-host.ts";

type HeadlessName = "chromium" | "firefox";

const SEALED_CHROMIUM = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];
const SEALED_FIREFOX = {
  "network.proxy.allow_hijacking_localhost": true,
  "network.proxy.failover_direct": false,
  "network.dns.disablePrefetch": true,
  "network.http.speculative-parallel-limit": 0,
  "media.peerconnection.ice.proxy_only": true,
};

/** No built-in extension and no spare process, which are a third of its start. */
const LEAN_FIREFOX = { "extensions.enabledScopes": 1, "dom.ipc.processPrelaunch.enabled": false };

export interface LaunchedBrowser {
  readonly browser: Browser;
  /** Kills it, so a page that hangs cannot hold it up, and removes its profile. */
  close(): Promise<void>;
}

/** A browser that `isSealed` looks up no name, and sends nothing round the proxy of a context. */
export function launchBrowser(
  name: HeadlessName,
  executables = findBrowser(name),
  { isSealed = false } = {},
): Promise<LaunchedBrowser> {
  return startFirst(name, executables, (executable) => launchAt(name, executable, isSealed));
}

export async function openPuppeteerTab(
  name: HeadlessName,
  executable: string,
  url: string,
  onBeat: OnBeat,
): Promise<Tab> {
  const { browser, close } = await launchAt(name, executable);
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.exposeFunction("reportBeat", onBeat);
    function run(host: string, bundle: string, job: string): Promise<string> {
      const { promise, resolve, reject } = Promise.withResolvers<string>();
      page.once("error", reject);
      page.evaluate(runInWorker, host, bundle, job).then(resolve, reject);
      return promise.finally(() => page.off("error", reject));
    }
    return { run, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function launchAt(name: HeadlessName, executable: string, isSealed = false): Promise<LaunchedBrowser> {
  const { launch } = await import("./puppeteer.ts");
  const options = optionsOf(name, isSealed);
  const killer = new AbortController();
  const scratch = makeScratchFolder(() => killer.abort());
  try {
    const browser = await launch({
      ...options,
      executablePath: executable,
      userDataDir: scratch.path,
      // Sockets, caches and crash reports are kept outside the profile.
      env: {
        ...process.env,
        ...options.env,
        TMPDIR: scratch.path,
        XDG_CACHE_HOME: scratch.path,
        XDG_CONFIG_HOME: scratch.path,
      },
      signal: killer.signal,
      // A long replay is one call, and its caller knows best when it hangs.
      protocolTimeout: 0,
      // Else each request, and each message of a page's socket, is reported to us too, which costs as much as sending it.
      networkEnabled: false,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    // It leads a process group of its own, except on Windows.
    const { pid } = browser.process() as { pid: number };
    const reaper = reapIfKilled(scratch.path, process.platform === "win32" ? pid : -pid);
    const exited = new Promise((done) => browser.process()?.once("exit", done));
    async function close(): Promise<void> {
      killer.abort();
      await exited;
      reaper[Symbol.dispose]();
      scratch[Symbol.dispose]();
    }
    return { browser, close };
  } catch (error) {
    scratch[Symbol.dispose]();
    throw error;
  }
}

/** Puppeteer's own defaults turn off updates, telemetry, sync and most other background networking. */
function optionsOf(name: HeadlessName, isSealed: boolean): LaunchOptions {
  if (name === "firefox") {
    const env = {
      // Without it, a release build ignores the preference that stops it fetching remote settings.
      MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
      // With no display, WebGL has to come from Mesa's EGL.
      ...(process.platform === "linux" && { MOZ_WEBGL_FORCE_EGL: "1", EGL_PLATFORM: "surfaceless" }),
    };
    return {
      browser: "firefox",
      env,
      extraPrefsFirefox: { "webgl.force-enabled": true, ...LEAN_FIREFOX, ...(isSealed && SEALED_FIREFOX) },
    };
  }
  const args = ["--disable-component-update", "--disable-quic", "--enable-unsafe-swiftshader"];
  if (isSealed) args.push(...SEALED_CHROMIUM);
  // Chromium refuses to start as root with its sandbox on.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  // Unlike a port, a pipe lets no other process drive the browser.
  return { browser: "chrome", args, pipe: true };
}
