/** The timeline: a ruler to scrub, and under it a history, the profile, and a lane for each input and type of event. */
import { type ComponentChild, h } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Lane } from "../../../../src/replay/internal.ts";
import type { PageFrame } from "../model/page-frame.ts";
import type { Thumbnail } from "../model/played-page.ts";
import { goToMark } from "../model/shortcuts.ts";
import type { Range, Viewer } from "../model/viewer.ts";
import { milliseconds, number, outcomeWords, toneOf } from "../model/words.ts";
import { button } from "./button.ts";

/** A lane has this many places for a mark, however long the replay is. */
const COLUMNS = 1200;
/** A plot's height on the page. Chromium blurs a line that is stretched much. */
const PLOT_PX = 28;
/** For the thumbnails of a page. */
const SLOTS = 12;

export function Tracks({ viewer }: { readonly viewer: Viewer }): ComponentChild {
  const { timeline, playhead, choices, page } = viewer;
  const [from, to] = spanOf(viewer);
  const span = Math.max(to - from, 1);
  const percent = (tick: number): number => (100 * (tick - from)) / span;
  const at = (tick: number): object => ({ left: `${percent(tick)}%` });
  const between = ([start, end]: Range): object => ({ ...at(start), width: `${percent(end) - percent(start)}%` });

  const progress = timeline.isIndexed ? -1 : Math.floor(percent(timeline.reached) / 2);
  const lanes = useMemo(() => lanesOf(viewer, from, span), [timeline, progress, from, span]);
  const { history, profile } = viewer.questions;
  const asked = useMemo(() => askedLanes(viewer, from, span), [history?.search.result, profile?.result, from, span]);
  const pictures = useMemo(() => page && thumbnailLane(page, from, span), [page?.thumbnails, from, span]);

  const overlay = useRef<HTMLDivElement>(null);
  const anchor = useRef<number | undefined>(undefined);
  function tickUnder({ clientX }: PointerEvent): number {
    const { left, width } = (overlay.current as HTMLElement).getBoundingClientRect();
    return from + Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * (to - from));
  }
  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0 || playhead.branch || (event.target as Element).closest("button")) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    anchor.current = event.shiftKey ? tickUnder(event) : undefined;
    playhead.seek(tickUnder(event));
  }
  function onPointerMove(event: PointerEvent): void {
    if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    const tick = tickUnder(event);
    playhead.seek(tick);
    if (anchor.current === undefined) return;
    const [start, end] = [Math.min(anchor.current, tick), Math.min(Math.max(anchor.current, tick), timeline.reached)];
    viewer.markRange(start, end);
  }

  function flag(tick: number | undefined, tone: string, label: string): ComponentChild {
    if (tick === undefined || tick < from || tick > to) return null;
    const side = percent(tick) > 80 ? "leftward" : "";
    return h("div", { class: `flag ${tone} ${side}`, style: at(tick) }, h("span", null, label));
  }
  const slider = {
    role: "slider",
    tabIndex: 0,
    "aria-label": "Timeline",
    "aria-valuemin": timeline.firstTick,
    "aria-valuemax": timeline.lastTick,
    "aria-valuenow": playhead.tick,
  } as const;
  return h(
    "section",
    { class: "tracks" },
    h(
      "div",
      { class: "sheet", onPointerDown, onPointerMove },
      h(
        "div",
        { class: "ruler", ...slider },
        rulerTicks(from, to).map((tick) => h("span", { style: at(tick) }, number(tick))),
      ),
      asked,
      pictures,
      lanes,
      h(
        "div",
        { class: "overlay", ref: overlay },
        h("div", { class: "unreached", style: between([timeline.reached, timeline.lastTick]) }),
        choices.range && h("div", { class: "range", style: between(choices.range) }),
        h("div", { class: "playhead", style: at(playhead.cursor.tick) }),
        timeline.outcome && flag(timeline.reached, toneOf(timeline.outcome), outcomeWords(timeline.outcome)),
        flag(timeline.crash?.tick, "bad", "crash"),
        viewer.divergence === undefined && flag(timeline.eventsDifferAt, "bad", "events differ"),
        flag(viewer.divergence, "bad", "diverges"),
      ),
    ),
  );
}

/** A zoomed view turns a page when the playhead leaves it. */
function spanOf({ choices: { zoom }, timeline: { firstTick, lastTick }, playhead }: Viewer): Range {
  if (!zoom || zoom[0] === zoom[1]) return [firstTick, lastTick];
  const [from, to] = zoom;
  const size = to - from + 1;
  const shift = Math.floor((playhead.cursor.tick - from) / size) * size;
  return [Math.max(from + shift, firstTick), Math.min(to + shift, lastTick)];
}

function laneRow(
  lane: Lane,
  kind: string,
  from: number,
  span: number,
  go: (direction: 1 | -1) => void,
): ComponentChild {
  const title = `${lane.name}: click for the next, with Shift for the previous`;
  const label = [h("span", null, lane.name), h("small", null, number(lane.count))];
  return h(
    "div",
    { class: `lane ${kind}` },
    button(label, ({ shiftKey }) => go(shiftKey ? -1 : 1), { title, repeats: true }),
    h("svg", { viewBox: `0 0 ${COLUMNS} 1`, preserveAspectRatio: "none" }, h("path", { d: pathOf(lane, from, span) })),
  );
}

function lanesOf(viewer: Viewer, from: number, span: number): ComponentChild {
  const { mismatches, inputs, events } = viewer.timeline;
  const row = (lane: Lane, kind: string): ComponentChild =>
    laneRow(lane, kind, from, span, (direction) => goToMark(viewer, [lane], direction));
  return h(
    "div",
    null,
    mismatches.count > 0 && row(mismatches, "mismatch"),
    inputs.all.map((lane) => row(lane, "input")),
    events.all.map((lane) => row(lane, "event")),
  );
}

function askedLanes({ questions: { history, profile }, timeline }: Viewer, from: number, span: number): ComponentChild {
  const [start, end] = [from - timeline.firstTick, from - timeline.firstTick + span + 1];
  const timing = profile?.result;
  return h(
    "div",
    { class: "asked" },
    history?.search.result && [
      laneRow(history.lane, "write", from, span, (direction) => history.go(direction)),
      plotLane("write", history.values.subarray(start, end), (value) => String(Number(value.toPrecision(6)))),
    ],
    timing &&
      plotLane("time", timing.tickMs.subarray(start, end), (ms) => milliseconds(ms, timing.clockStepMs), "time"),
  );
}

function pathOf(lane: Lane, from: number, span: number): string {
  const skipped = Math.floor(span / COLUMNS / 2);
  let path = "";
  let tick = lane.next(from - 1);
  for (; tick !== undefined && tick <= from + span; tick = lane.next(tick + skipped)) {
    path += `M${(((tick - from) * COLUMNS) / span).toFixed(1)} 0v1`;
  }
  return path;
}

/** About eight round numbers. */
function rulerTicks(from: number, to: number): number[] {
  const rough = Math.max((to - from) / 10, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.ceil(to / step) - first }, (_, index) => (first + index) * step);
}

/**
 * A lane that plots a number by the tick. It draws each column's least and most, so no spike is lost in a long run.
 * `values` begin at the lanes' left edge, and have NaN for a gap. With no number among them, there is no lane.
 */
function plotLane(
  kind: string,
  values: Float32Array | Float64Array,
  words: (value: number) => string,
  name = "",
): ComponentChild {
  const numbers = values.filter(Number.isFinite) as Float64Array;
  if (numbers.length === 0) return null;
  const [least, most] = [Math.min, Math.max].map((pick) => numbers.reduce((a, b) => pick(a, b)));
  const y = (value: number): string => (PLOT_PX * (most > least ? (most - value) / (most - least) : 0.5)).toFixed(1);
  const span = Math.max(values.length - 1, 1);
  const stride = Math.ceil(span / COLUMNS);
  let path = "";
  let isDrawing = false;
  for (let at = 0; at < values.length; at += stride) {
    const x = ((at * COLUMNS) / span).toFixed(1);
    const column = [...values.subarray(at, at + stride)].filter(Number.isFinite);
    if (isDrawing) path += `H${x}`;
    else if (column.length > 0) path += `M${x} ${y(column[0])}`;
    isDrawing = column.length > 0;
    if (isDrawing) path += `V${y(Math.min(...column))}V${y(Math.max(...column))}V${y(column[column.length - 1])}`;
  }
  return h(
    "div",
    { class: `lane plot ${kind}` },
    h("div", { class: "scale" }, h("span", null, name), h("small", null, words(most)), h("small", null, words(least))),
    h("svg", { viewBox: `0 0 ${COLUMNS} ${PLOT_PX}`, preserveAspectRatio: "none" }, h("path", { d: path })),
  );
}

/** Each slot has the picture nearest to its middle, if one was taken within it. */
function thumbnailLane({ thumbnails }: PageFrame, from: number, span: number): ComponentChild {
  function slot(all: readonly Thumbnail[], index: number): ComponentChild {
    const distance = ({ tick }: Thumbnail): number => Math.abs(tick - from - ((index + 0.5) * span) / SLOTS);
    const nearest = all.reduce((best, other) => (distance(other) < distance(best) ? other : best));
    if (distance(nearest) > span / SLOTS / 2) return h("i", null);
    const title = `Tick ${number(nearest.tick)}`;
    return h("img", { src: `data:image/png;base64,${nearest.png}`, alt: title, title, draggable: false });
  }
  function strip(): ComponentChild {
    if (typeof thumbnails === "string") return h("small", null, `No pictures: ${thumbnails}`);
    if (thumbnails.length === 0) return h("small", null, "Taking pictures…");
    return Array.from({ length: SLOTS }, (_, index) => slot(thumbnails, index));
  }
  return h("div", { class: "lane thumbnails" }, h("span", null, "page"), h("div", null, strip()));
}
