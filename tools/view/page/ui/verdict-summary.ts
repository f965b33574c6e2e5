/** Says whether a run that differs still plays the same, and what is changed, renamed, new or gone. */
import { type ComponentChild, h } from "preact";
import type { PlayChange, Verdict } from "../../../../src/replay/index.ts";
import { changeWords, editsOf } from "../../../../src/replay/internal.ts";
import type { Viewer } from "../model/viewer.ts";
import { number } from "../model/words.ts";
import { button } from "./button.ts";

type Line = readonly [term: ComponentChild, words: string];

export function verdictSummary(viewer: Viewer): ComponentChild {
  const { verdict } = viewer;
  if (viewer.timeline.crash) return null;
  if (!verdict) return h("div", { class: "play", role: "status" }, "Finding out whether it plays the same…");
  const [tone, title, rest] = headlineOf(verdict);
  const lines = [
    ...verdict.changes.map((change): Line => [rangeLink(viewer, change), changeWords(change, { quotes: "“”" })]),
    ...editsOf(verdict).map(([edit, names]): Line => [edit, names.join(", ")]),
  ];
  const items = lines.map(([term, words]) => [h("dt", null, term), h("dd", null, words)]);
  return h(
    "div",
    { class: `play ${tone}`, role: "status" },
    h("strong", null, title),
    rest,
    items.length > 0 && h("dl", null, items),
  );
}

function headlineOf({
  playsTheSame,
  cannotTell,
  fields,
  changes,
}: Verdict): [tone: string, title: string, rest: string] {
  if (playsTheSame) return ["same", "It plays the same", fields.removed.length > 0 ? " in all that is left." : "."];
  if (cannotTell) return ["unknown", "Cannot tell whether it plays the same", `: ${cannotTell}.`];
  return ["different", "It plays differently", changes.length > 0 ? ". Earliest first:" : "."];
}

/** A run that ends early has only a part of the range, or none. */
function rangeLink(viewer: Viewer, { from, to }: PlayChange): ComponentChild {
  function go(): void {
    const end = Math.min(to, viewer.timeline.reached);
    viewer.playhead.seek(from);
    viewer.markRange(from, end);
  }
  return button(from === to ? `tick ${number(to)}` : `ticks ${number(from)} to ${number(to)}`, go, { class: "link" });
}
