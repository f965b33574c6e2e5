/** Says whether a run that differs from its recording still plays the same, and what is renamed, new, gone or changed. */
import type { PlayChange, Verdict } from "../../src/replay/index.ts";
import { indent, number, plain, table } from "../host/terminal/words.ts";

const LISTED_NAMES = 12;
const LISTED_CHANGES = 12;

export function verdictLines(verdict: Verdict): string[] {
  const { playsTheSame, cannotTell, fields, changes } = verdict;
  if (playsTheSame)
    return [
      `it plays the same${fields.removed.length > 0 ? " in all that is left" : ""}`,
      ...indent(editLines(verdict)),
    ];
  if (cannotTell) return [`cannot tell whether it plays the same: ${plain(cannotTell)}`, ...indent(editLines(verdict))];
  const rows = changes.slice(0, LISTED_CHANGES).map((change) => [whenWords(change), changeWords(change)]);
  const more =
    changes.length > LISTED_CHANGES
      ? [`and ${number(changes.length - LISTED_CHANGES)} more; --json lists them all`]
      : [];
  return [
    `it plays differently${rows.length > 0 ? ", earliest first:" : ""}`,
    ...indent([...table(rows), ...more, ...editLines(verdict)]),
  ];
}

function editLines({ fields: { renamed, added, removed }, newKinds }: Verdict): string[] {
  const listed = (names: readonly string[]): string =>
    plain(names.slice(0, LISTED_NAMES).join(", ")) +
    (names.length > LISTED_NAMES ? ` and ${number(names.length - LISTED_NAMES)} more` : "");
  return table(
    [
      ...renamed.map(({ from, to }) => ["renamed", plain(`${from} to ${to}`)]),
      ["added", listed(added)],
      ["removed", listed(removed)],
      ...newKinds
        .slice(0, LISTED_NAMES)
        .map((components) => ["new kind of entity", listed(components) || "no components"]),
    ].filter(([, names]) => names !== ""),
  );
}

function whenWords({ from, to }: PlayChange): string {
  return from === to ? `tick ${number(to)}` : `ticks ${number(from)} to ${number(to)}`;
}

function changeWords({ kind, name, counts: [was, now] = [0, 0] }: PlayChange): string {
  if (kind === "field") return plain(name);
  const how = was === now ? "other ticks or payloads" : `was ${number(was)}, now ${number(now)}`;
  return `the event ${plain(JSON.stringify(name))}: ${how}`;
}
