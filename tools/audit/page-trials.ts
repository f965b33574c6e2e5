/** The other ways to run a page, and those that cannot be made. */
import type { ReplayInputs } from "../../src/replay/index.ts";
import { attempt, messageOf } from "../../src/values/internal.ts";
import { type BrowserSettings, findBrowser } from "../host/engines/find-browser.ts";
import { RUN_NAMES } from "../host/project/config.ts";
import type { Runner } from "../host/runner/runner.ts";
import type { PageConditions, Subject } from "../host/runner/task.ts";
import type { Cause, SkippedRun } from "./finding.ts";
import traceTask from "./trace-task.ts";
import type { Trial } from "./trials.ts";

const BROWSERS = ["chromium", "firefox"] as const;

export interface PageTrials {
  /** The first is a plain run. */
  readonly trials: readonly Trial[];
  /** The browsers among them, beside that of the plain run. */
  readonly browsers: readonly string[];
  readonly skipped: readonly SkippedRun[];
}

/** `engines` are those that the user asked for. */
export function pageTrials(
  runner: Runner,
  { game, inputs }: { readonly game: Subject; readonly inputs: ReplayInputs },
  settings: BrowserSettings,
  engines: readonly string[],
): PageTrials {
  const trial = (when: string, cause: Cause, page?: PageConditions): Trial => ({
    when,
    cause,
    async run(watch) {
      const { value, stop } = await runner.with({ page }).call(traceTask, game, { inputs, watch });
      return stop ? { stop } : { value: [value] };
    },
  });
  const missing = BROWSERS.flatMap((run) => {
    const found = attempt(() => findBrowser(run, settings));
    return found.ok ? [] : { run, reason: messageOf(found.error) };
  });
  const [, ...browsers] = BROWSERS.filter((name) => !missing.some(({ run }) => run === name));
  const otherEngines = engines.filter((name) => !BROWSERS.some((browser) => browser === name));
  return {
    trials: [
      trial("when played again", "outside-page"),
      trial("with slow assets", "load-order", { hasSlowAssets: true }),
      ...browsers.map((browser) => trial(`in ${browser}`, "browser", { browser })),
    ],
    browsers,
    skipped: [
      ...missing,
      ...otherEngines.map((run) => ({ run, reason: "a page is replayed only in Chromium and Firefox" })),
      ...RUN_NAMES.map((run) => ({ run, reason: "a page cannot be saved, and no two of its runs share anything" })),
    ],
  };
}
