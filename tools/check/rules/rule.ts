/** What a rule is. It reports on one file at a time, so the command and the ESLint plugin run the very same code. */

import type { Loader } from "../analysis/resolve-import.ts";
import type { Mended } from "../source/global-kinds.ts";
import type { Node, SourceFile } from "../source/source-file.ts";

export interface Problem {
  readonly node: Node;
  /** What is there and why it can make two runs differ, as one sentence with no full stop. */
  readonly message: string;
  /** What to write instead, as an imperative with no full stop. */
  readonly instead: string;
  readonly mended?: Mended;
  readonly package?: string;
}

export interface ImportLookup {
  /** Whether importing this from the file reaches a quarantined zone. */
  isQuarantined(specifier: string, loader: Loader): boolean;
  /** Whether importing this from the file reaches anything. */
  isFound(specifier: string, loader: Loader): boolean;
  /** Whether this is a library that the file loads before the game imports `ticktape/portable`. */
  isBeforePortable(specifier: string): boolean;
  /** The name of the installed package whose code this loads, unless the config vouches for it. */
  untrustedPackageOf(specifier: string, loader: Loader): string | undefined;
  /** Set if the file is quarantined: whether another file is simulation code. */
  readonly isSimulation?: (path: string) => boolean;
}

export interface RuleSummary {
  /** In kebab-case. Waivers name it, and it is the heading of its section in docs/check.md. */
  readonly name: string;
  readonly summary: string;
  /** What it finds, and why that matters. A code-scanning page shows this and the remedy beside each finding. */
  readonly description: string;
  readonly remedy: string;
}

export interface Rule extends RuleSummary {
  /** Also run in quarantined zones. */
  readonly everywhere?: boolean;
  check(file: SourceFile, surroundings: ImportLookup): Iterable<Problem>;
}
