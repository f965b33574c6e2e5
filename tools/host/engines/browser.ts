/** Finds an installed browser and runs it headless, with WebGL. Its processes and its profile end with the tool. */
import { join, resolve } from "node:path";
import type { Browser, LaunchOptions } from "puppeteer-core";
import { messageOf } from "../../../src/core/internal.ts";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import { reapIfKilled } from "../processes/reaper.ts";
import type { Config } from "../project/config.ts";
import { CONFIG_FILE } from "../project/config-file.ts";
import { UsageError } from "../terminal/usage-error.ts";

export type BrowserName = "chromium" | "firefox";

const PLACES = {
  chromium: {
    commands: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"],
    macOS: ["Chromium.app/Contents/MacOS/Chromium", "Google Chrome.app/Contents/MacOS/Google Chrome"],
    windows: ["Chromium/Application/chrome.exe", "Google/Chrome/Application/chrome.exe"],
  },
  firefox: {
    commands: ["firefox", "firefox-esr"],
    macOS: ["Firefox.app/Contents/MacOS/firefox"],
    windows: ["Mozilla Firefox/firefox.exe"],
  },
};

export interface BrowserSettings {
  readonly browsers?: Config["browsers"];
  /** The folder that the paths in `browsers` are relative to. Default: the working folder. */
  readonly root?: string;
}

/** The path of its executable. A setting that names none is an error: another browser never stands in for it. */
export function findBrowser(name: BrowserName, { browsers, root = "." }: BrowserSettings = {}): string {
  const setting = `browsers.${name} in ${CONFIG_FILE}`;
  const variable = `TICKTAPE_${name.toUpperCase()}`;
  const [chosen, source, cwd] = browsers?.[name]
    ? [browsers[name], setting, root]
    : [process.env[variable], variable, "."];
  if (chosen) {
    const path = Bun.which(resolve(cwd, chosen)) ?? Bun.which(chosen, { cwd: resolve(cwd) });
    if (path) return path;
    throw new UsageError(`cannot find ${name}: ${source} is "${chosen}"; set it to the path of the executable`);
  }
  const path = usualPlaces(name)
    .map((place) => Bun.which(place))
    .find(Boolean);
  if (path) return path;
  throw new UsageError(`cannot find ${name}: install it on PATH, or give its path as ${setting} or in ${variable}`);
}

function usualPlaces(name: BrowserName): string[] {
  const { commands, macOS, windows } = PLACES[name];
  const { HOME, PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": programs32 } = process.env;
  const under = (folders: (string | undefined)[], files: string[]): string[] =>
    folders.flatMap((folder) => (folder ? files.map((file) => join(folder, file)) : []));
  return [
    ...commands,
    ...under(["/Applications", HOME && join(HOME, "Applications")], macOS),
    ...under([PROGRAMFILES, programs32, LOCALAPPDATA], windows),
  ];
}

export interface LaunchedBrowser {
  readonly browser: Browser;
  /** Kills it, so a page that hangs cannot hold it up, and removes its profile. */
  close(): Promise<void>;
}

export async function launchBrowser(name: BrowserName, executable = findBrowser(name)): Promise<LaunchedBrowser> {
  const { launch } = await import("puppeteer-core");
  const options = optionsOf(name);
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
    throw new UsageError(`${name}, at ${executable}, does not start: ${messageOf(error).trim()}`, { cause: error });
  }
}

/** Puppeteer's own defaults turn off updates, telemetry, sync and most other background networking. */
function optionsOf(name: BrowserName): LaunchOptions {
  if (name === "firefox") {
    const env = {
      // Without it, a release build ignores the preference that stops it fetching remote settings.
      MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
      // With no display, WebGL has to come from Mesa's EGL.
      ...(process.platform === "linux" && { MOZ_WEBGL_FORCE_EGL: "1", EGL_PLATFORM: "surfaceless" }),
    };
    return { browser: "firefox", env, extraPrefsFirefox: { "webgl.force-enabled": true } };
  }
  const args = ["--disable-component-update", "--disable-quic", "--enable-unsafe-swiftshader"];
  // Chromium refuses to start as root with its sandbox on.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  // Unlike a port, a pipe lets no other process drive the browser.
  return { browser: "chrome", args, pipe: true };
}
