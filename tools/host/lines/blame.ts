/** Asks git which commit last changed a line of the working tree. */
import { basename, dirname, isAbsolute } from "node:path";
import { unlessThrows } from "../../../src/values/internal.ts";
import { COMMIT_DIGITS } from "../project/build.ts";
import { git } from "../project/git.ts";
import { fileAndLine } from "../terminal/words.ts";
import type { LineCommit } from "../terminal/write-lines.ts";

/** Nothing, if git cannot tell. `since` is a revision that is known to be good. */
export function commitOf(at: string | undefined, since?: string): LineCommit | undefined {
  if (at === undefined) return undefined;
  const { file, line } = fileAndLine(at);
  const ask = (...args: string[]): string | undefined => unlessThrows(() => git(dirname(file), args, ""));
  const blamed = ask("blame", "--porcelain", "--no-root", "-L", `${line},${line}`, "--", basename(file));
  if (blamed === undefined) {
    // A file outside the working folder may be of a revision's copy, which some other repository happens to lie above.
    const isNew = !isAbsolute(file) && ask("ls-files", "--others", "--exclude-standard", "--", basename(file));
    return isNew ? { id: null } : undefined;
  }
  const [id] = blamed.split(" ");
  if (/^0+$/.test(id)) return { id: null };
  // Where a shallow history is cut off, every line seems to have been added.
  if (blamed.includes("\nboundary\n") && ask("rev-parse", "--is-shallow-repository") !== "false") return undefined;
  const [date, subject = ""] = ask("log", "-1", "--format=%as%n%s", id, "--")?.split("\n") ?? [];
  const precedes = (a: string, b: string): boolean => ask("merge-base", "--is-ancestor", a, b) !== undefined;
  const isOlder = since !== undefined && precedes(id, since) && precedes(since, "HEAD");
  return { id: id.slice(0, COMMIT_DIGITS), subject, date, ...(isOlder && { isOlder }) };
}
