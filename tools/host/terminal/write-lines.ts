/** The line of a write and its commit, as data and in words, whichever command found them. */
import type { Write } from "../../../src/core/internal.ts";
import type { Place } from "../../../src/replay/internal.ts";
import { changeWords, placeWords } from "./differences.ts";
import type { Located } from "./stack.ts";
import { indent, number, plain, table } from "./words.ts";

/** With no id, the line has been edited since the last commit. `isOlder` says that the good revision had it already. */
export type LineCommit =
  | { readonly id: null }
  | { readonly id: string; readonly subject: string; readonly date: string; readonly isOlder?: true };

export interface WriteLine {
  /** What the line writes. */
  readonly written?: Place;
  /** Such as `src/combat.ts:57:40`. */
  readonly at?: string;
  /** The one that last changed that line. */
  readonly commit?: LineCommit;
  /** In place of `at`: the line of a change that only the expected run made. */
  readonly expectedAt?: string;
}

export interface FaultLines extends WriteLine {
  /** For an invariant: the system's writes to what it read. The rest is about the first of them. */
  readonly writes?: readonly Omit<Located<Write>, "tick" | "system">[];
  readonly moreWrites?: number;
}

/** `sides` are what the report calls the expected run and the other. */
export function partingLines({ written, at, commit, expectedAt }: WriteLine, sides: readonly string[]): string[] {
  if (written && expectedAt)
    return [`${sides[0]} changes ${placeWords(written)} at ${plain(expectedAt)}, and ${sides[1]} makes no such change`];
  return written && at
    ? [`${placeWords(written)} is written at ${plain(at)}`, ...commitLines(commit, "that line")]
    : [];
}

export function nanLines({ written, at, commit }: WriteLine): string[] {
  if (!written || !at) return [];
  return [`the first went into ${placeWords(written)} at ${plain(at)}`, ...commitLines(commit, "that line")];
}

export function invariantLines({ writes = [], moreWrites = 0, commit }: FaultLines): string[] {
  if (writes.length === 0) return [];
  const rows = writes.map((write) => [placeWords(write), changeWords(write), plain(write.at ?? "")]);
  return [
    "that system's writes to what it read:",
    ...indent(table(rows).map((line) => line.trimEnd())),
    ...(moreWrites > 0 ? [`  and ${number(moreWrites)} more`] : []),
    ...commitLines(commit, writes.length > 1 ? "the first of those lines" : "that line"),
  ];
}

export function commitLines(commit: LineCommit | undefined, line: string): string[] {
  if (!commit) return [];
  if (commit.id === null) return [`${line} is not committed yet`];
  if (commit.isOlder) return [`${line} has not changed since the revision, so look at what it reads and calls`];
  return [`${line} was last changed in ${commit.id} ${plain(JSON.stringify(commit.subject))}, ${commit.date}`];
}
