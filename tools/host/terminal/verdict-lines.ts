/** Says whether a run that differs from its recording still plays the same, and what is renamed, new, gone or changed. */
import type { PlayChange, Verdict } from "../../../src/replay/index.ts";
import { changeWords, editsOf } from "../../../src/replay/internal.ts";
import { indent, listed, number, plain, table } from "./words.ts";

const LISTED_CHANGES = 12;

/** `countedTo` follows the counts of an event. */
export function verdictLines(verdict: Verdict, countedTo = ""): string[] {
  const { playsTheSame, cannotTell, fields, changes } = verdict;
  const edits = table(editsOf(verdict).map(([edit, names]) => [edit, listed(names)]));
  if (playsTheSame)
    return [
      `it plays the same${fields.removed.length > 0 ? " in all that is left" : ""}`,
      ...indent(
        edits.length > 0
          ? edits
          : ["no field is renamed, new or gone; the hash also covers such things as spawn order"],
      ),
    ];
  if (cannotTell) return [`cannot tell whether it plays the same: ${plain(cannotTell)}`, ...indent(edits)];
  // Of those that begin together, an event tells a reader the most, so it must not be the one that is cut off.
  const ordered = changes.toSorted((a, b) => a.to - b.to || Number(b.kind === "event") - Number(a.kind === "event"));
  const rows = ordered
    .slice(0, LISTED_CHANGES)
    .map((change) => [whenWords(change), plain(changeWords(change, { countedTo }))]);
  const more =
    changes.length > LISTED_CHANGES
      ? [`and ${number(changes.length - LISTED_CHANGES)} more; --json lists them all`]
      : [];
  return [
    `it plays differently${rows.length > 0 ? ", earliest first:" : ""}`,
    ...indent([...table(rows), ...more, ...edits]),
  ];
}

export function guessLines(guessed: Verdict["fields"]["renamed"]): string[] {
  return guessed.map(({ from, to }) => plain(`${to} is compared with ${from}, as it seems to be that field renamed`));
}

function whenWords({ from, to }: PlayChange): string {
  return from === to ? `tick ${number(to)}` : `ticks ${number(from)} to ${number(to)}`;
}
