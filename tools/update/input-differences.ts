/** How the inputs of two sides of a merge conflict differ, in words. */
import stringify from "fast-json-stable-stringify";
import type { Json } from "../../src/core/index.ts";
import type { Replay, TimedAction } from "../../src/replay/index.ts";
import { actionWords, valueWords } from "../host/terminal/differences.ts";
import { number } from "../host/terminal/words.ts";

/** All but the actions. */
export function startDifferences(ours: Replay, theirs: Replay): string[] {
  const values: [string, (side: Replay) => unknown][] = [
    ["game", ({ game }) => game.id],
    ["tick rate", ({ tickRate }) => tickRate],
    ["seed", ({ seed }) => seed],
    ["level", ({ level }) => level],
    ["config", ({ config }) => config],
  ];
  // An update lengthens a run whose ending has moved later, so only an open run's length was chosen.
  if (!ours.expected.outcome && !theirs.expected.outcome) values.push(["length", ({ length }) => length]);
  const lines = values
    .filter(([, of]) => stringify(of(ours)) !== stringify(of(theirs)))
    .map(([name, of]) => `${name}: ours ${valueWords(of(ours) as Json)}, theirs ${valueWords(of(theirs) as Json)}`);
  if (stringify(ours.start) !== stringify(theirs.start)) lines.push("they start from different states");
  return lines;
}

export function inputDifferences(ours: Replay, theirs: Replay): string[] {
  const lines = startDifferences(ours, theirs);
  const longer = ours.actions.length > theirs.actions.length ? ours : theirs;
  const at = longer.actions.findIndex(
    (_, index) => stringify(ours.actions[index]) !== stringify(theirs.actions[index]),
  );
  if (at >= 0)
    lines.push(`first action that differs: ours ${timed(ours.actions[at])}, theirs ${timed(theirs.actions[at])}`);
  return lines;
}

function timed(action: TimedAction | undefined): string {
  return action ? `${actionWords(action)} at tick ${number(action.tick)}` : "none";
}
