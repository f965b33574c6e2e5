/** Says whether the run plays the same, where it leaves the recording, what the fields under it compare, how each ends, and what to do next. */
import { type ComponentChild, h } from "preact";
import type { Outcome } from "../../../../src/core/index.ts";
import type { PlayChange, Verdict } from "../../../../src/replay/index.ts";
import { changeWords, editsOf, type Timeline } from "../../../../src/replay/internal.ts";
import type { Cause } from "../../../host/verify/verify-file.ts";
import type { Viewer } from "../model/viewer.ts";
import { number, outcomeWords } from "../model/words.ts";
import { button } from "./button.ts";

type Line = readonly [term: ComponentChild, words: string];

export function divergenceSummary(viewer: Viewer): ComponentChild {
  const { divergence, eventsDifferAt, mismatches } = viewer.timeline;
  const { cause } = viewer;
  const { comparison } = viewer.inspection;
  const paragraph = (...content: ComponentChild[]): ComponentChild => h("p", null, content);
  const eventsFirst = eventsDifferAt !== undefined &&
    eventsDifferAt < (divergence ?? Number.POSITIVE_INFINITY) && [
      "The events first differ at ",
      link(viewer, eventsDifferAt),
      ". ",
    ];
  if (divergence === undefined)
    return h(
      "div",
      { class: "summary" },
      verdictSummary(viewer),
      paragraph("Every state is as recorded, and the events are not. ", eventsFirst, nextStep(viewer)),
    );
  const count = mismatches.count === 1 ? "1 tick differs" : `${number(mismatches.count)} ticks differ`;
  return [
    h(
      "div",
      { class: "summary" },
      verdictSummary(viewer),
      cause?.refactor
        ? paragraph("Names or entity numbers differ from ", link(viewer, divergence), ". ", endings(viewer.timeline))
        : paragraph(
            eventsFirst,
            "The run leaves the recording at ",
            link(viewer, divergence),
            `, and ${count}. `,
            endings(viewer.timeline),
          ),
      paragraph(cause ? causeWords(viewer, cause) : whereToLook(divergence), nextStep(viewer)),
      cause?.call && paragraph(callWords(cause.call)),
      !cause?.refactor && paragraph(compared(viewer)),
    ),
    h(
      "div",
      { class: "row columns" },
      h("span", { class: "label" }, comparison && !cause ? `Field, at tick ${number(comparison.tick)}` : "Field"),
      h("span", { class: "before" }, "Expected"),
      h("span", { class: "value" }, "Actual"),
    ),
  ];
}

function causeWords(viewer: Viewer, { revision, tick, system, events, refactor }: Cause): ComponentChild {
  return [
    `Against revision ${revision}, which reproduces the file, ${events ? "the events" : "the play"} first changed at `,
    link(viewer, tick),
    system === undefined ? ". " : `, in the system “${system}”. `,
    refactor?.guessed.map(({ from, to }) => `${to} seems to be ${from} renamed. `),
  ];
}

/** A page's fields are digests, which say nothing of what changed. */
function callWords({ channel, index, a, b }: NonNullable<Cause["call"]>): ComponentChild {
  const call = (words?: string): ComponentChild =>
    words === undefined ? "missing" : h("code", { class: "call" }, words);
  return [`Call ${number(index + 1)} of that tick's ${channel} was `, call(a), ", and is now ", call(b), "."];
}

function whereToLook(tick: number): ComponentChild {
  return [
    `For the system and the fields at tick ${number(tick)}, run `,
    h("code", null, "ticktape diff"),
    " on this file. ",
  ];
}

function nextStep({ verdict }: Viewer): ComponentChild {
  const command = verdict?.playsTheSame ? "ticktape update --refactor" : "ticktape update";
  return ["If you meant the change, run ", h("code", null, command), "."];
}

function compared(viewer: Viewer): ComponentChild {
  const { comparison } = viewer.inspection;
  const { reached } = viewer.timeline;
  if (!comparison)
    return "The file holds no state from a tick that differs. The other tabs show what today's code does.";
  const { tick, differences } = comparison;
  if (!differences) return `The file's state of tick ${number(tick)} is damaged.`;
  if (tick <= reached) return ["The file's state of ", link(viewer, tick), ", beside the run's:"];
  return ["The file's state of tick ", number(tick), ", beside the run as it ended at ", link(viewer, reached), ":"];
}

/** Nothing, if they end alike. */
function endings({ isIndexed, reached, lastTick, outcome, crash, replay }: Timeline): string {
  const actual = ending(reached, outcome, Boolean(crash));
  const recorded = ending(lastTick, replay.expected.outcome, Boolean(replay.crash));
  return isIndexed && actual !== recorded ? `It ${actual}; the recording ${recorded}.` : "";
}

function ending(tick: number, outcome: Outcome | null, isCrash: boolean): string {
  if (isCrash) return `crashes at tick ${number(tick)}`;
  return outcome ? `ends at tick ${number(tick)} (${outcomeWords(outcome)})` : `has no outcome by tick ${number(tick)}`;
}

function link({ playhead }: Viewer, tick: number): ComponentChild {
  return button(`tick ${number(tick)}`, () => playhead.seek(tick), { class: "link" });
}

/** Says whether a run that differs still plays the same, and what is changed, renamed, new or gone. */
function verdictSummary(viewer: Viewer): ComponentChild {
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
