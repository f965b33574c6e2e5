/** Finds the installed copies of a browser, and starts the first that works. One that the user named stands alone. */
import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "../../../src/values/internal.ts";
import type { Config } from "../project/config.ts";
import { CONFIG_FILE } from "../project/config-file.ts";
import { UsageError } from "../terminal/usage-error.ts";

export type BrowserName = "chromium" | "firefox" | "webkit";

const PLACES = {
  chromium: {
    // The headless shell is the same engine without the windows, and opens a page three times as fast.
    commands: [
      "chromium-headless-shell",
      "chrome-headless-shell",
      "chromium",
      "chromium-browser",
      "google-chrome",
      "google-chrome-stable",
      "chrome",
    ],
    macOS: ["Chromium.app/Contents/MacOS/Chromium", "Google Chrome.app/Contents/MacOS/Google Chrome"],
    windows: [
      "Chromium/Application/chrome.exe",
      "Google/Chrome/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe",
    ],
    install: "install it on PATH",
  },
  firefox: {
    commands: ["firefox", "firefox-esr"],
    macOS: ["Firefox.app/Contents/MacOS/firefox"],
    windows: ["Mozilla Firefox/firefox.exe"],
    install: "install it on PATH",
  },
  // WebKit is started by its WebDriver, so that is the program to find.
  webkit: {
    commands: ["WebKitWebDriver", "safaridriver"],
    macOS: [],
    windows: [],
    install:
      "install its driver (on Debian, apt install webkit2gtk-driver xvfb; macOS comes with safaridriver; Windows has none)",
  },
};

export interface BrowserSettings {
  readonly browsers?: Config["browsers"];
  /** The folder that the paths in `browsers` are relative to. Default: the working folder. */
  readonly root?: string;
}

/** The executables to try, in order; at least one. A setting that names none is an error. */
export function findBrowser(name: BrowserName, { browsers, root = "." }: BrowserSettings = {}): string[] {
  const setting = `browsers.${name} in ${CONFIG_FILE}`;
  const variable = `TICKTAPE_${name.toUpperCase()}`;
  const [chosen, source, cwd] = browsers?.[name]
    ? [browsers[name], setting, root]
    : [process.env[variable], variable, "."];
  if (chosen) {
    const path = Bun.which(resolve(cwd, chosen)) ?? Bun.which(chosen, { cwd: resolve(cwd) });
    if (path) return [path];
    throw new UsageError(`cannot find ${name}: ${source} is "${chosen}"; set it to the path of the executable`);
  }
  const paths = usualPlaces(name).flatMap((place) => Bun.which(place) ?? []);
  const targets = paths.map((path) => realpathSync(path));
  if (paths.length > 0) return paths.filter((_, index) => targets.indexOf(targets[index]) === index);
  throw new UsageError(
    `cannot find ${name}: ${PLACES[name].install}, or give its path as ${setting} or in ${variable}`,
  );
}

/** If none starts, the error gives the cause for each. A `UsageError` is about the machine, and ends the search. */
export async function startFirst<T>(
  name: BrowserName,
  executables: readonly string[],
  start: (executable: string) => Promise<T>,
): Promise<T> {
  const failures: string[] = [];
  for (const executable of executables) {
    try {
      return await start(executable);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      failures.push(`${name}, at ${executable}, does not start: ${messageOf(error).trim()}`);
    }
  }
  throw new UsageError(failures.join("\n"));
}

function usualPlaces(name: BrowserName): string[] {
  const { commands, macOS, windows } = PLACES[name];
  const { HOME, PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": programs32 } = process.env;
  const under = (folders: (string | undefined)[], files: string[]): string[] =>
    files.flatMap((file) => folders.flatMap((folder) => (folder ? join(folder, file) : [])));
  return [
    ...commands,
    ...under(["/Applications", HOME && join(HOME, "Applications")], macOS),
    ...under([PROGRAMFILES, programs32, LOCALAPPDATA], windows),
  ];
}
