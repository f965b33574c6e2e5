/** The build that a command writes into a replay: the commit of the game's code, marked if the code is not just that. */

import { dirname } from "node:path";
import type { Replay } from "../../../src/replay/index.ts";
import { unlessThrows } from "../../../src/values/internal.ts";
import { DRAFT_SUFFIX, REPLAY_SUFFIX } from "../files/names.ts";
import { git } from "./git.ts";

/** As `git describe --dirty` spells it. */
export const DIRTY_SUFFIX = "-dirty";
export const COMMIT_DIGITS = 10;
/** Of a build that a page was given by its bundler. It is a hash of the games' code, and no commit. */
export const DERIVED_PREFIX = "rules:";

/** For a replay that the game in `module` has just made or reproduced. `fallback` stands in if git knows no commit. */
export function withBuild(replay: Replay, module: string, fallback?: string): Replay {
  return { ...replay, build: buildOf(module) ?? fallback };
}

/** Nothing, if there is no git, no repository or no commit. Replays are not code, so writing one leaves a tree clean. */
function buildOf(module: string): string | undefined {
  const ask = (...args: string[]): string => git(dirname(module), args, "git cannot tell the build");
  return unlessThrows(() => {
    const commit = ask("rev-parse", "--verify", "HEAD").slice(0, COMMIT_DIGITS);
    const changed = ask("--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all");
    const isCode = (path: string): boolean =>
      path !== "" && ![REPLAY_SUFFIX, DRAFT_SUFFIX].some((end) => path.endsWith(end));
    return changed.split("\0").some(isCode) ? commit + DIRTY_SUFFIX : commit;
  });
}
