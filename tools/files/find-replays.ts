/** Finds replay files by name. It opens none, so a process that only hands them out need not load their reader. */
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { attempt } from "../../src/core/failure.ts";
import type { REPLAY_FORMAT } from "../../src/replay/file/schema.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { REPLAY_SUFFIX } from "./names.ts";

const FORMAT: typeof REPLAY_FORMAT = "ticktape-replay";
const DECLARATION = new RegExp(String.raw`"format"\s*:\s*"${FORMAT}"`);

/** Whether the text says that it is a replay. One that is cut short, or has a merge conflict in it, still does. */
export function isReplayText(text: string): boolean {
  if (!/^\s*(\{|<{7} )/.test(text)) return false;
  const parsed = attempt(() => JSON.parse(text.trimStart()));
  return parsed.ok ? parsed.value.format === FORMAT : DECLARATION.test(text);
}

/** The named files, and the replays under the named folders, as reports show them. Finding none is an error. */
export function findReplays(paths: readonly string[], fixtures: string, hint = "ticktape record"): string[] {
  const files = (paths.length > 0 ? paths : [fixtures]).flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (paths.length > 0 && !stats?.isDirectory()) return [resolve(path)];
    const names = globSync(`**/*${REPLAY_SUFFIX}`, { cwd: path, ignore: "**/node_modules/**", dot: true });
    const found = names.map((name) => shownPath(join(path, name)));
    if (found.length > 0) return found.sort();
    throw new UsageError(`no *${REPLAY_SUFFIX} file in ${shownPath(path)}; make one with: ${hint}`);
  });
  return [...new Set(files.map(shownPath))];
}
