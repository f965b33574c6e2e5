/** Prints how a save loaded and ran on. */
import colors from "picocolors";
import { faultLines } from "../host/terminal/faults.ts";
import { counted, indent, number, outcomeWords, plain } from "../host/terminal/words.ts";
import type { SaveResult } from "./verify-save.ts";

export function saveLines({ file, ok, version, firstTick, ranOn, outcome, faults }: SaveResult): string[] {
  const migrated = version.saved === version.current ? "" : ` from version ${version.saved} to ${version.current}`;
  const loaded = `a save of tick ${number(firstTick)}, loaded${migrated}`;
  if (!ok) return [`${colors.red("FAIL")} ${plain(file)}`, ...indent([loaded, ...faults.flatMap(faultLines)])];
  const ran =
    ranOn === 0
      ? `it had ended in ${outcomeWords(outcome)}, so no tick ran`
      : `ran on for ${counted(ranOn, "tick")}${outcome ? `, to ${outcomeWords(outcome)}` : ""}`;
  return [`${colors.green("PASS")} ${plain(file)}  ${loaded}; ${ran}`];
}
