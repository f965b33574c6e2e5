/** Finds the two sides of a file that git could not merge. */
import { spawnSync } from "node:child_process";
import { basename, dirname } from "node:path";
import { MAX_FILE_LENGTH } from "../../../src/replay/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";

export type Sides<T> = readonly [ours: T, theirs: T];

const MARKER = /^([<|=>])\1{6,}(?: |\r?$)/;
/** The markers that may follow each one. `|` opens the common ancestor, in the styles diff3 and zdiff3. */
const NEXT: Readonly<Record<string, string>> = { ">": "<", "<": "|=", "|": "=", "=": ">" };

export function hasMarkers(text: string): boolean {
  return /^<{7,} /m.test(text);
}

/**
 * Git's own copies come first, since outside the markers the text is a blend of both sides. A file that git merges as
 * binary has no markers: it is in conflict for as long as git says so and it still holds our side.
 */
export function sidesOf(file: string, text: string): Sides<string> | undefined {
  const ours = staged(file, 2);
  const theirs = ours === undefined ? undefined : staged(file, 3);
  if (ours === undefined || theirs === undefined) return hasMarkers(text) ? splitAtMarkers(text) : undefined;
  return hasMarkers(text) || text.replaceAll("\r", "") === ours.replaceAll("\r", "") ? [ours, theirs] : undefined;
}

function staged(file: string, stage: 2 | 3): string | undefined {
  const { status, stdout } = spawnSync("git", ["cat-file", "blob", `:${stage}:./${basename(file)}`], {
    cwd: dirname(file),
    encoding: "utf8",
    maxBuffer: MAX_FILE_LENGTH,
  });
  return status === 0 ? stdout : undefined;
}

function splitAtMarkers(text: string): Sides<string> {
  const [ours, theirs]: string[][] = [[], []];
  let last = ">";
  for (const [index, line] of text.split("\n").entries()) {
    const marker = MARKER.exec(line)?.[1];
    if (marker === undefined) {
      if (last === ">" || last === "<") ours.push(line);
      if (last === ">" || last === "=") theirs.push(line);
    } else if (NEXT[last].includes(marker)) last = marker;
    else throw new UsageError(`the conflict marker on line ${index + 1} is out of place; take one side whole`);
  }
  if (last !== ">") throw new UsageError("the last merge conflict in the file has no end; take one side whole");
  return [ours.join("\n"), theirs.join("\n")];
}
