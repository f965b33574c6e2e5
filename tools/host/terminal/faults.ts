/** The words for a fault and a stop, whichever command found it. */
import type { CrashReport, Fault, Stop } from "../../../src/replay/internal.ts";
import { framesOf, gameFrames } from "./stack.ts";
import { atWords, indent, number, plain } from "./words.ts";
import { type FaultLines, invariantLines, nanLines } from "./write-lines.ts";

const STACK_LINES = 8;

export const UNREPEATABLE = "the same inputs gave two different runs, so the game has a hidden input";
export const COPY_IT = "change a copy of the derived value, or keep what changes in a resource or a component";

export function faultLines(fault: Fault & FaultLines): string[] {
  switch (fault.kind) {
    case "crash":
      return crashLines(fault);
    case "stopped":
      return [stopWords(fault), ...stackLines(fault.stack)];
    case "nan":
      return [
        `NaN was written ${atWords(fault)}: ${fault.entity ? `entity ${fault.entity}` : "resource"}  ${plain(fault.path)}`,
        ...indent(nanLines(fault)),
      ];
    case "invariant":
      return [
        plain(
          `the invariant ${JSON.stringify(fault.name)} was broken ${atWords(fault)}${fault.detail ? `: ${fault.detail}` : ""}`,
        ),
        ...indent(invariantLines(fault)),
      ];
  }
}

export function crashLines({ tick, system, message, stack }: CrashReport): string[] {
  return [
    `the system ${plain(JSON.stringify(system))} threw at tick ${number(tick)}: ${plain(message)}`,
    ...stackLines(stack),
  ];
}

export function stopWords(stop: Stop): string {
  return `the game ${plain(stop.reason)} ${atWords(stop)}`;
}

function stackLines(stack = ""): string[] {
  const frames = gameFrames(framesOf(stack));
  return frames.slice(0, STACK_LINES).map(({ text }) => `  ${plain(text)}`);
}

export function changedDerivedWords(names: readonly string[]): string {
  return `the derived value ${plain(names.join(" or "))}, which was changed after it was built, or whose builder reads more than its sources`;
}
