/** Prints what a fixture proves about code, and how far that goes. */
import { command, counted, indent, plain } from "../host/terminal/words.ts";
import type { CodePlan } from "./plan-code.ts";
import type { RunUpdate } from "./result.ts";

const BY_HAND = 'say where it crashed: add a claim such as "code src/combat.ts:57" to "proves" in the file';

export function codeLines({ code, proves }: RunUpdate): string[] {
  const { crash, claims = [] } = code ?? {};
  if (crash?.kind === "nothing-rare")
    return ["no code sets the tick of its crash apart, so only this very run shows that it is mended", BY_HAND];
  if (crash?.kind === "unknown") return ["no code was found that plays it to its crash, here or in git", BY_HAND];
  const shown = claims.filter(({ now, isEdited }) => (crash || isEdited) && proves?.includes(now));
  if (shown.length === 0) return [];
  const lines = indent(shown.map(({ now }) => plain(now)));
  return crash && "claims" in crash ? gainLines(crash, lines) : ["its code has changed, and is now:", ...lines];
}

export function missingCodeLines({ code }: RunUpdate, flags: readonly string[]): string[] {
  const missing = code?.claims.filter(({ problem }) => problem) ?? [];
  return [
    ...missing.flatMap(({ was, problem = "" }) => [`cannot find ${plain(was)}`, ...indent([plain(problem)])]),
    'correct its line and its text, under "proves" in the file',
    `or let it go: ${command("update", ...missing.flatMap(({ was }) => ["--accept", was]), ...flags)}`,
  ];
}

function gainLines(
  { kind, timesBefore, revision }: Extract<CodePlan["crash"], { claims: unknown }>,
  claims: readonly string[],
): string[] {
  const head = {
    guard: "its crash is mended, and without this, the tick would crash again:",
    path: "its crash is mended, and this is the rarest code of that tick:",
    throw: "no revision has the mend and plays it as recorded, so it keeps to the code that threw:",
  }[kind];
  const doubt = `the run had got there ${counted(timesBefore, "time")} with no crash, so another may miss the mend`;
  return [revision ? `as of revision ${revision}, ${head}` : head, ...claims, ...(timesBefore > 0 ? [doubt] : [])];
}
