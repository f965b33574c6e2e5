/** Prints a hidden input: what was used, the lines that led to it, and what to do instead. */
import { COPY_IT } from "../host/terminal/faults.ts";
import { atWords, indent, plain } from "../host/terminal/words.ts";
import type { HiddenInput } from "./finding.ts";
import type { InputKind } from "./traps.ts";

const FRAME_LINES = 6;
export const IMPORT_IT_FIRST = `instead: make import "ticktape/portable" the first import of the game's module`;

const REMEDIES: Record<InputKind, string> = {
  clock: "count ticks with time.tick",
  timer: "use every(), or count ticks down in a component",
  random: "draw from rng",
  locale: "compare with < and >, and format in the renderer",
  math: 'use the same function of math, from "ticktape"',
  environment: "pass it as config, which a replay carries",
  comparator: "return a difference of two numbers, and 0 for a tie; for a random order, use rng.shuffle",
  power: 'use math.pow from "ticktape", or multiply',
  engine: "write a date in ISO form with an offset, and give only a whole number a radix",
  identity: "compare their content, or an id in them: a load does not keep which are one object",
  table: "every sim shares what a module holds, and no save has it: keep what changes in a resource or a component",
};

export function hiddenInputLines(finding: HiddenInput): string[] {
  const frames = finding.frames.slice(0, FRAME_LINES).map((frame) => `at ${plain(frame)}`);
  const holder = finding.package ? `, which the package ${plain(finding.package)} holds,` : "";
  const verb = finding.input === "table" ? "changed" : "used";
  const during = finding.during ? `, in a run of ${plain(finding.during)}` : "";
  return [
    `${plain(finding.name)}${holder} was ${verb} ${atWords(finding)}${during}`,
    ...indent([...frames, ...remedyLines(finding)]),
  ];
}

function remedyLines({ name, input, isBeforePortable, derived, package: holder }: HiddenInput): string[] {
  if (isBeforePortable)
    return [`this code was loaded before "ticktape/portable", and so has the host's ${plain(name)}`, IMPORT_IT_FIRST];
  if (derived) return [`instead: ${COPY_IT}`];
  if (holder)
    return [
      "instead: every sim shares what a package holds, and no save has it: avoid this call, or reset that state before it",
    ];
  return [`instead: ${REMEDIES[input]}`];
}
