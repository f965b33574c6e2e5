/** Says whether a run that differs from its recording still plays the same, and what is renamed, new, gone or changed. */
import type { PlayChange, Verdict } from "../../src/replay/index.ts";
import { indent, number, plain, table } from "../host/terminal/words.ts";
import type { RunResult } from "./verify-file.ts";

const LISTED_NAMES = 12;
const LISTED_CHANGES = 12;

export function verdictLines(result: RunResult): string[] {
  const verdict = result as Verdict;
  // Events are counted as far as the inputs go, and the report's ending and `update` speak of the whole run.
  const { endTick, recorded } = result;
  const countedTo = endTick > recorded.lastTick ? ` by tick ${number(recorded.lastTick)}` : "";
  const { playsTheSame, cannotTell, fields, changes } = verdict;
  const edits = editLines(verdict);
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
  const rows = ordered.slice(0, LISTED_CHANGES).map((change) => [whenWords(change), changeWords(change, countedTo)]);
  const more =
    changes.length > LISTED_CHANGES
      ? [`and ${number(changes.length - LISTED_CHANGES)} more; --json lists them all`]
      : [];
  return [
    `it plays differently${rows.length > 0 ? ", earliest first:" : ""}`,
    ...indent([...table(rows), ...more, ...edits]),
  ];
}

function editLines({ fields: { renamed, added, removed }, newKinds }: Verdict): string[] {
  return table(
    [
      ...renamed.map(({ from, to }) => ["renamed", plain(`${from} to ${to}`)]),
      ["added", nameList(added)],
      ["removed", nameList(removed)],
      ...newKinds
        .slice(0, LISTED_NAMES)
        .map((components) => ["new kind of entity", nameList(components) || "no components"]),
    ].filter(([, names]) => names !== ""),
  );
}

export function nameList(names: readonly string[]): string {
  const more = names.length > LISTED_NAMES ? ` and ${number(names.length - LISTED_NAMES)} more` : "";
  return plain(names.slice(0, LISTED_NAMES).join(", ")) + more;
}

function whenWords({ from, to }: PlayChange): string {
  return from === to ? `tick ${number(to)}` : `ticks ${number(from)} to ${number(to)}`;
}

function changeWords({ kind, name, counts: [was, now] = [0, 0] }: PlayChange, countedTo: string): string {
  if (kind === "field") return plain(name);
  const how = was === now ? "other ticks or payloads" : `was ${number(was)}, now ${number(now)}${countedTo}`;
  return `the event ${plain(JSON.stringify(name))}: ${how}`;
}
