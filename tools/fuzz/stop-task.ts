/** In a game's process: the replay of a run that hung or died, up to the tick that did not finish. */
import { fuzzRun, type RandomRun } from "../../src/bots/internal.ts";
import { type Crash, encodeReplay } from "../../src/replay/index.ts";
import { lastTickOf, rerunReplay } from "../../src/replay/internal.ts";
import { fixtureOf } from "../host/page-runs/page-facts.ts";
import { withBuild } from "../host/project/build.ts";
import { defineTask, isPage } from "../host/runner/task.ts";
import type { FoundFailure } from "./find-failures.ts";

export interface StopRequest extends Pick<FoundFailure, "run" | "inputs"> {
  readonly crash: Crash;
}

export default defineTask(
  import.meta.url,
  async ({ run, inputs, crash }: StopRequest, { module, load }): Promise<string | undefined> => {
    const game = await load();
    const before = inputs
      ? { ...inputs, length: inputs.length - 1 }
      : fuzzRun(game, { ...(run as RandomRun), ticks: crash.tick - 1 }).inputs();
    const replay =
      lastTickOf(before) === crash.tick - 1 ? rerunReplay(game, { ...before, crash: null }).replay : undefined;
    // The crash comes last, as nothing may play the tick that does not return.
    const finished = replay && isPage(module) ? { ...fixtureOf(game, replay), proves: undefined } : replay;
    return finished && encodeReplay(withBuild({ ...finished, crash }, module));
  },
);
