/**
 * The libraries that a game imports before `ticktape/portable`. They are read from the source: a game's process has
 * ticktape's modules ready before any other runs, which hides an order that a page or a test would have.
 */
import { portableFiles } from "../host/project/portable-files.ts";
import { loadsOf } from "../host/project/sources.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { EarlyLibrary } from "./finding.ts";

export function earlyLibraries(module: string): EarlyLibrary[] {
  return [...portableFiles([module], loadsOf)].flatMap(([path, file]) =>
    file.earlyLibraries.map(
      (name): EarlyLibrary => ({ kind: "before-portable", tick: 0, name, file: shownPath(path) }),
    ),
  );
}
