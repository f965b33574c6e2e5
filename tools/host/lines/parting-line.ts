/** The line that made two runs differ. Ask while the files of both are still on disk. */
import { readFileSync } from "node:fs";
import { type Parting, partingWrite } from "../../../src/replay/internal.ts";
import { cached, unlessThrows } from "../../../src/values/internal.ts";
import { located } from "../terminal/stack.ts";
import { fileAndLine } from "../terminal/words.ts";
import type { WriteLine } from "../terminal/write-lines.ts";
import { commitOf } from "./blame.ts";

/**
 * The parting, with the line in place of its writes. `isSameCode` says that the expected run's line will do where the
 * other has none. `since` is the expected run's revision.
 */
export function withLine(
  found: Parting,
  { isSameCode, since }: { readonly isSameCode?: boolean; readonly since?: string } = {},
): Omit<Parting, "writes"> & WriteLine {
  const { writes: _, ...parting } = found;
  const statements = new Map<string, string | undefined>();
  const write = partingWrite(found, (stack) => cached(statements, stack, () => statementOf(stack)));
  if (!write) return parting;
  const [expectedAt, actualAt] = [write.expected, write.actual].map((stack) => located({ stack }).at);
  if (write.actual === undefined) return expectedAt ? { ...parting, written: write.place, expectedAt } : parting;
  const at = actualAt ?? (isSameCode ? expectedAt : undefined);
  return at ? { ...parting, written: write.place, at, commit: commitOf(at, since) } : parting;
}

/** The text of its line, which an edit above it does not move. */
function statementOf(stack: string): string | undefined {
  const { at } = located({ stack });
  if (at === undefined) return undefined;
  const { file, line } = fileAndLine(at);
  return unlessThrows(() => readFileSync(file, "utf8").split("\n")[line - 1].trim());
}
