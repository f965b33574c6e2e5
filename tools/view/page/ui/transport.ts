/** The bar of playhead controls, with the tick and the hash of what is on screen. */

import { type ComponentChild, h } from "preact";
import { whyUnsavable } from "../../../../src/core/internal.ts";
import { discardBranch, saveBranch } from "../model/files.ts";
import { SPEEDS } from "../model/playhead.ts";
import type { Viewer } from "../model/viewer.ts";
import { clock, number } from "../model/words.ts";
import { button, commandButton } from "./button.ts";

const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10 3l1.4 1.4L7.8 8l3.6 3.6L10 13 5 8z",
  play: "M4.5 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  forward: "M6 3L4.6 4.4 8.2 8l-3.6 3.6L6 13l5-5z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function icon(name: keyof typeof ICONS): ComponentChild {
  return h("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

export function transport(viewer: Viewer): ComponentChild {
  const { playhead, timeline } = viewer;
  const { driver, tick, branch, cursor, hasBranchEnded } = playhead;
  const disabled = branch !== undefined;
  function onSpeed({ currentTarget }: Event): void {
    const select = currentTarget as HTMLSelectElement;
    driver.speed = Number(select.value);
    select.blur();
  }
  function onTick({ currentTarget }: Event): void {
    const input = currentTarget as HTMLInputElement;
    viewer.goTo(input.value);
    input.blur();
  }
  // Leaving the box commits what it holds.
  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    if (key === "Escape") (currentTarget as HTMLInputElement).value = String(tick);
  }
  function onFocus({ currentTarget }: Event): void {
    driver.pause();
    (currentTarget as HTMLInputElement).select();
  }
  // While it is being typed in, a new frame must not write over it.
  function showTick(input: HTMLInputElement | null): void {
    if (input && input !== document.activeElement) input.value = String(tick);
  }
  const tickProps = { id: "tick", "aria-label": "Tick", inputMode: "numeric", disabled, ref: showTick };
  return h(
    "nav",
    { class: "transport", "aria-label": "Playback" },
    h(
      "div",
      { class: "group" },
      commandButton(viewer, "start", icon("start"), { disabled }),
      commandButton(viewer, "back", icon("back"), { disabled, repeats: true }),
      commandButton(viewer, "play", icon(driver.paused ? "play" : "pause"), {
        class: "primary",
        disabled: hasBranchEnded,
        repeats: true,
      }),
      commandButton(viewer, "forward", icon("forward"), { disabled: hasBranchEnded, repeats: true }),
      commandButton(viewer, "end", icon("end"), { disabled }),
      h(
        "select",
        { "aria-label": "Speed", value: driver.speed, onChange: onSpeed },
        SPEEDS.map((speed) => h("option", { value: speed }, `${speed}×`)),
      ),
    ),
    h(
      "div",
      { class: "group readout" },
      h("input", { ...tickProps, onChange: onTick, onKeyDown, onFocus, onBlur: () => viewer.choose() }),
      !branch && h("span", null, `/ ${number(timeline.lastTick)}`),
      h("span", null, clock(tick - timeline.firstTick, timeline.replay.tickRate)),
      h(
        "span",
        { id: "hash", title: "The world's hash", class: !branch && timeline.mismatches.has(tick) ? "bad" : "" },
        cursor.sim.hash(),
      ),
    ),
    h("div", { class: "group tools", key: disabled }, branch ? branchTools(viewer, branch.from) : replayTools(viewer)),
  );
}

function systemTools(viewer: Viewer): ComponentChild[] {
  const { questions } = viewer;
  function onSystem({ currentTarget }: Event): void {
    questions.system = (currentTarget as HTMLSelectElement).value || undefined;
  }
  return [
    commandButton(viewer, "profile", "Profile", { "aria-pressed": questions.profile !== undefined }),
    commandButton(viewer, "debug", "Debug"),
    h(
      "select",
      { id: "system", "aria-label": "Where the debugger pauses", value: questions.system ?? "", onChange: onSystem },
      h("option", { value: "" }, "before the tick"),
      questions.pausable.systems.map((value) => h("option", { value }, `before ${value}`)),
    ),
  ];
}

function replayTools(viewer: Viewer): ComponentChild[] {
  const { zoom, range } = viewer.choices;
  const reason = whyUnsavable(viewer.playhead.cursor.sim.game);
  return [
    !viewer.page && systemTools(viewer),
    commandButton(viewer, "zoom", "Zoom", { "aria-pressed": zoom !== undefined, repeats: true }),
    commandButton(viewer, "markIn", "In"),
    commandButton(viewer, "markOut", "Out"),
    commandButton(viewer, "cut", range ? `Cut ${range.map(number).join("–")}` : "Cut", {
      disabled: !range,
      ...(reason && { title: `Cut from the first tick (X): ${reason}` }),
    }),
    !viewer.page && commandButton(viewer, "takeOver", "Take over", { disabled: !viewer.playhead.canTakeOver }),
  ];
}

function branchTools(viewer: Viewer, from: number): ComponentChild[] {
  const { isBranchPaused, hasBranchEnded, hasPlayedBranch } = viewer.playhead;
  const status = isBranchPaused ? "The keys are off · Esc resumes" : `Yours since tick ${number(from)} · Esc pauses`;
  return [
    h("span", { class: "live" }, hasBranchEnded ? "Your branch has ended" : status),
    button("Discard", () => discardBranch(viewer), { id: "discard" }),
    button("Save branch", () => saveBranch(viewer), {
      id: "save-branch",
      class: "primary",
      disabled: !hasPlayedBranch,
    }),
  ];
}
