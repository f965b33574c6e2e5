/** Under the picture: the write that the history is at, with its source, and the times of this tick's systems. */
import { type ComponentChild, h } from "preact";
import type { Write } from "../../../../src/core/internal.ts";
import { placeWords } from "../model/places.ts";
import { TIMED_PLAYS, type Timing } from "../model/questions.ts";
import { differenceRow } from "../model/rows.ts";
import type { Job } from "../model/slices.ts";
import type { ValueHistory } from "../model/value-history.ts";
import type { Viewer } from "../model/viewer.ts";
import { milliseconds, number } from "../model/words.ts";
import { button, commandButton } from "./button.ts";
import { useOrigins } from "./cards.ts";
import { Pair } from "./row-list.ts";

const CONTEXT_LINES = 2;
const LISTED_SYSTEMS = 6;

export function answers(viewer: Viewer): ComponentChild {
  const { history, profile } = viewer.questions;
  if (viewer.playhead.branch) return null;
  return h(
    "div",
    { class: "answers" },
    history && historyPanel(viewer, history),
    profile && profilePanel(viewer, profile),
  );
}

function progress({ timeline: { firstTick, lastTick } }: Viewer, { steps }: Job<unknown>, plays = 1): string {
  return `${Math.floor((100 * steps) / (plays * Math.max(lastTick - firstTick, 1)))}%`;
}

/** In a narrow window, it may be out of sight of the value that was clicked. */
function reveal(panel: HTMLElement | null): void {
  panel?.scrollIntoView({ block: "nearest" });
}

function historyPanel(viewer: Viewer, history: ValueHistory): ComponentChild {
  const { questions } = viewer;
  const { lane, search, index, write, failure } = history;
  function whyNoWrite(): string {
    if (failure) return `No history: ${failure}`;
    if (!search.result) return `Finding its writes… ${progress(viewer, search)}`;
    if (lane.count === 0) return "The game's code never changes it in this run.";
    if (index < 0) return "Nothing has written it yet. N goes to the first write.";
    return viewer.playhead.driver.paused ? "Playing again to find this write…" : "Pause to see this write.";
  }
  const step = (id: "previousWrite" | "nextWrite", label: string, direction: 1 | -1): ComponentChild =>
    commandButton(viewer, id, label, { repeats: true, "aria-disabled": history.neighbour(direction) === undefined });
  const canPause = write !== undefined && questions.pausable.systems.includes(write.system);
  return h(
    "section",
    { id: "history", "aria-label": "History", key: history, ref: reveal },
    h(
      "div",
      { class: "group" },
      h("strong", { title: lane.name }, lane.name),
      h("small", null, search.result && index >= 0 && `write ${number(index + 1)} of ${number(lane.count)}`),
      step("previousWrite", "Previous", -1),
      step("nextWrite", "Next", 1),
      !viewer.page &&
        button("Debug", () => questions.pauseBefore(write?.tick, write?.system), {
          title: "Pause in the developer tools, before the system of this write",
          disabled: !canPause,
        }),
      button("×", () => questions.follow(), { "aria-label": "Close the history" }),
    ),
    write ? [writeRow(write, lane.name), h(Source, { write })] : h("p", { role: failure && "alert" }, whyNoWrite()),
  );
}

function writeRow({ tick, system, was, now, ...place }: Write, followed: string): ComponentChild {
  const { before = "", value = "" } = differenceRow({ ...place, expected: was, actual: now });
  const part = placeWords(place) === followed ? "" : ` · ${place.path}`;
  const label = `tick ${number(tick)} · ${system}${place.kind === "rng" ? " · draws" : part}`;
  return h(
    "div",
    { class: "row changes" },
    h("span", { class: "label", title: label }, label),
    h(Pair, { before, value }),
  );
}

function Source({ write: { stack, kind } }: { readonly write: Write }): ComponentChild {
  const origins = useOrigins(stack);
  if (!origins) return null;
  if (origins.length === 0) return h("p", null, `Only the system is known: ${whyNoLine(kind, stack)}.`);
  const [{ place, line, content }] = origins;
  const first = Math.max(line - CONTEXT_LINES, 1);
  const texts = content?.split(/\r?\n/).slice(first - 1, line + CONTEXT_LINES) ?? [];
  const lines = texts.map((text, at) => h(first + at === line ? "mark" : "span", { "data-line": first + at }, text));
  return h("figure", null, h("figcaption", null, place), h("pre", null, lines));
}

function whyNoLine(kind: Write["kind"], stack: string | undefined): string {
  if (kind === "part") return "an external is compared after each system, so its changes have no line";
  if (stack === undefined) return "this change was found after the system had run, so it has no line";
  return "the write is not in the game's own files, or this page is an export, which has no source";
}

function profilePanel(viewer: Viewer, job: Job<Timing>): ComponentChild {
  const { tick } = viewer.playhead;
  const { result, failure } = job;
  function body({ times, tickMs, clockStepMs }: Timing): ComponentChild {
    const inSteps = (ms: number): string => milliseconds(ms, clockStepMs);
    const systems = times.systemsAt(tick);
    const listed = systems.slice(0, LISTED_SYSTEMS).map(({ system, ms }) => `${system} ${inSteps(ms)}`);
    if (systems.length > listed.length) listed.push(`${systems.length - listed.length} more`);
    const total = `Tick ${number(tick)} takes at least ${inSteps(tickMs[tick - viewer.timeline.firstTick])}: ${listed.join(" · ")}`;
    const text = systems.length > 0 ? total : `No system of tick ${number(tick)} takes long enough for the clock.`;
    const limit = `This browser's clock moves in steps of ${inSteps(clockStepMs)}, and a quicker system counts as 0.`;
    return [
      h("output", { title: text }, text),
      h("p", null, `Each time is the least of ${TIMED_PLAYS} plays. ${limit}`),
    ];
  }
  const waiting = failure ? `No profile: ${failure}` : `Timing the systems… ${progress(viewer, job, TIMED_PLAYS)}`;
  return h(
    "section",
    { id: "times", "aria-label": "Profile" },
    h(
      "div",
      { class: "group" },
      h("strong", null, "Profile"),
      h("small", null, result?.slowest[0] && `the slowest tick is ${number(result.slowest[0].tick)}`),
      commandButton(viewer, "slowest", "Slowest", { repeats: true, disabled: !result?.slowest.length }),
      button("×", () => viewer.questions.toggleProfile(), { "aria-label": "Close the profile" }),
    ),
    result ? body(result) : h("p", null, waiting),
  );
}
