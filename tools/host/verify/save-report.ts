/** Prints how a save loaded and ran on. */
import colors from "picocolors";
import { differenceLines } from "../terminal/differences.ts";
import { faultLines } from "../terminal/faults.ts";
import { command, counted, indent, number, outcomeWords, plain } from "../terminal/words.ts";
import type { SaveResult } from "./verify-save.ts";

/** `flags` are repeated in the command that the report suggests. */
export function saveLines(result: SaveResult, flags: readonly string[] = []): string[] {
  const { file, ok, status, ranOn, outcome, faults, isPinned } = result;
  if (!ok) {
    const accept = `mend it in a migration, or accept it: ${command("update", file, ...flags)}`;
    const lines = [...loadLines(result), ...(status === "changed" ? [accept] : faults.flatMap(faultLines))];
    return [`${colors.red("FAIL")} ${plain(file)}`, ...indent(lines)];
  }
  const ran =
    ranOn === 0
      ? `it had ended in ${outcomeWords(outcome)}, so no tick ran`
      : `ran on for ${counted(ranOn, "tick")}${outcome ? `, to ${outcomeWords(outcome)}` : ""}`;
  return [`${colors.green("PASS")} ${plain(file)}  ${loadWords(result)}${isPinned ? ", as pinned" : ""}; ${ran}`];
}

/** How it loaded, and what was lost in that. */
export function loadLines(result: SaveResult): string[] {
  const { changes, missing, isPinned } = result;
  const lines = [loadWords(result)];
  if (changes.length > 0) {
    lines.push(isPinned ? "it no longer loads as pinned:" : "the load drops or alters values of the save:");
    lines.push(...indent(differenceLines(changes, [isPinned ? "pinned" : "saved", "loaded"])));
  }
  if (missing.length > 0) {
    lines.push("a load skips setup, and the save lacks what a new run starts with (unless it was lost in play):");
    lines.push(...indent(missing.map(plain)));
  }
  return lines;
}

function loadWords({ version, firstTick }: SaveResult): string {
  const migrated = version.saved === version.current ? "" : ` from version ${version.saved} to ${version.current}`;
  return `a save of tick ${number(firstTick)}, loaded${migrated}`;
}
