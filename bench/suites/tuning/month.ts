/**
 * A month of work on one game. The months were written before `update` was tuned, and are its test: change a commit
 * only if its text no longer applies, never to move a figure.
 */

/** Replaces every occurrence, of which there must be one at least. */
export type Edit = readonly [file: string, from: string, to: string];

export interface Commit {
  readonly subject: string;
  readonly edits: readonly Edit[];
  /** A slip in this commit, as edits on top of the others. */
  readonly bug?: { readonly what: string; readonly edits: readonly Edit[] };
}

export interface Fixture {
  readonly name: string;
  /** The module that plays it. */
  readonly policy: string;
  /** Recorded with the library, so that the file cannot name its policy. */
  readonly isPlayed?: boolean;
  readonly ending: "win" | "loss" | "crash";
}

export interface Month {
  readonly name: string;
  /** The folder that the project starts as, from the repository's root. It has a `game.ts`. */
  readonly source: string;
  readonly fixtures: readonly Fixture[];
  readonly commits: readonly Commit[];
}
