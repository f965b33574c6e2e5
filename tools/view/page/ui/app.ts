/** The layout of the page, with its header, its stage and its help panel. */
import { type ComponentChild, h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { crashReportOf } from "../../../../src/replay/internal.ts";
import { openFile } from "../model/files.ts";
import { copyLink } from "../model/link.ts";
import { COMMANDS, NOT_ON_PAGES } from "../model/shortcuts.ts";
import type { Viewer } from "../model/viewer.ts";
import { clock, number, outcomeWords, toneOf } from "../model/words.ts";
import { answers } from "./answers.ts";
import { type ButtonProps, button, commandButton } from "./button.ts";
import { FailureCard, frameCards } from "./cards.ts";
import { Inspector } from "./inspector.ts";
import { Tracks } from "./tracks.ts";
import { transport } from "./transport.ts";

export function App({ viewer }: { readonly viewer: Viewer }): ComponentChild {
  const { name, choices, playhead, hasRenderer } = viewer;
  useLayoutEffect(() => {
    document.title = `${name} · ticktape`;
  }, [name]);
  const classes = ["viewer", playhead.branch && "branching", choices.isDropping && "dropping", !hasRenderer && "blind"];
  return h(
    "main",
    { class: classes.filter(Boolean).join(" ") },
    header(viewer),
    stage(viewer),
    h(Inspector, { viewer }),
    answers(viewer),
    transport(viewer),
    h(Tracks, { viewer }),
    help(viewer),
  );
}

function header(viewer: Viewer): ComponentChild {
  const { game, seed, level, length, tickRate, recordedOn, proves, policy } = viewer.timeline.replay;
  const facts = [
    `${game.id} v${game.version}`,
    level,
    `seed ${seed}`,
    clock(length, tickRate),
    proves?.length && `proves ${proves.join(", ")}`,
    policy && `played by ${policy.name}`,
    `recorded on ${recordedOn}`,
  ];
  const about = facts.filter(Boolean).join(" · ");
  function onChange({ currentTarget }: Event): void {
    const input = currentTarget as HTMLInputElement;
    if (input.files?.[0]) openFile(viewer, input.files[0]);
    input.value = "";
  }
  return h(
    "header",
    null,
    h("span", { class: "brand" }, "ticktape"),
    h("h1", null, viewer.name),
    h("span", { class: "about", title: about }, about),
    status(viewer),
    h("input", { id: "file", type: "file", accept: ".json", hidden: true, onChange }),
    !viewer.page &&
      button("Open", () => document.getElementById("file")?.click(), {
        title: "Open or drop another replay of this game",
      }),
    button("Copy link", () => copyLink(viewer), { disabled: !viewer.isLinkable || Boolean(viewer.playhead.branch) }),
    commandButton(viewer, "help", "?"),
  );
}

function status(viewer: Viewer): ComponentChild {
  const { divergence, verdict } = viewer;
  const { crash, isIndexed, reached, firstTick, lastTick, replay } = viewer.timeline;
  const { differs, eventsDifferAt, fault, awaitsVerdict } = viewer.timeline;
  const props = (tone: string): ButtonProps => ({
    id: "verdict",
    class: `verdict ${tone}`,
    "aria-busy": !isIndexed || awaitsVerdict,
  });
  const [same, tone] = verdict?.playsTheSame ? [", plays the same", "same"] : ["", "bad"];
  if (divergence !== undefined)
    return commandButton(viewer, "trouble", `Diverges at tick ${number(divergence)}${same}`, props(tone));
  const when = eventsDifferAt === undefined ? "" : ` at tick ${number(eventsDifferAt)}`;
  if (differs) return commandButton(viewer, "trouble", `Events differ${when}${same}`, props(tone));
  if (crash) return commandButton(viewer, "trouble", `Crashes at tick ${number(crash.tick)}`, props("bad"));
  if (fault && fault.kind !== "crash") {
    const what = fault.kind === "nan" ? `NaN in ${fault.path}` : `Breaks “${fault.name}”`;
    return commandButton(viewer, "trouble", `${what} at tick ${number(fault.tick)}`, props("bad"));
  }
  if (!isIndexed)
    return h("span", props(""), `Indexing ${Math.floor((100 * (reached - firstTick)) / (lastTick - firstTick))}%`);
  return h("span", props("good"), replay.crash ? "No longer crashes" : `All ${number(replay.length)} ticks match`);
}

function stage(viewer: Viewer): ComponentChild {
  const { screen, playhead, timeline, hasRenderer, page } = viewer;
  const { sim } = playhead.cursor;
  const replayCrash = timeline.crash?.tick === playhead.tick ? timeline.crash : undefined;
  const crash = playhead.branch ? sim.crash && crashReportOf(sim.crash) : replayCrash;
  function adopt(holder: HTMLElement | null): void {
    if (holder && screen.element.parentNode !== holder) holder.append(screen.element);
  }
  return h(
    "section",
    { class: "stage", "aria-label": "Game" },
    hasRenderer
      ? h("div", { class: "picture", ref: adopt, inert: playhead.isBranchPaused })
      : h("p", { class: "empty" }, "This game has no renderer. Name one in ticktape.config.ts to see it played."),
    screen.failure && h(FailureCard, { id: "failure", ...screen.failure }),
    sim.outcome && h("p", { class: `card outcome ${toneOf(sim.outcome)}` }, `Outcome: ${outcomeWords(sim.outcome)}`),
    page
      ? frameCards(page, playhead.target, crash)
      : crash &&
          h(FailureCard, {
            id: "crash",
            title: `The system “${crash.system}” threw at tick ${number(crash.tick)}`,
            ...crash,
          }),
    notice(viewer),
  );
}

/** It goes when its animation ends, which waits while it is pointed at. Each notice is a new element, and starts anew. */
function notice(viewer: Viewer): ComponentChild {
  const { notice } = viewer.choices;
  if (!notice) return null;
  const { text, isError, stays } = notice;
  const dismiss = (): void => viewer.choose({ notice: undefined });
  const classes = ["card", isError && "bad", !stays && "fading"].filter(Boolean).join(" ");
  return h(
    "div",
    { id: "notice", key: notice, class: classes, role: isError ? "alert" : "status", onAnimationEnd: dismiss },
    h("span", null, text),
    button("×", dismiss, { "aria-label": "Dismiss" }),
  );
}

function help({ page }: Viewer): ComponentChild {
  const commands = Object.values(COMMANDS).filter((command) => !page || !NOT_ON_PAGES.has(command));
  const keys = [...commands, { key: "Shift drag", label: "Mark a range on the timeline" }];
  return h(
    "dialog",
    { "aria-label": "Keyboard shortcuts" },
    h("form", { method: "dialog" }, h("h2", null, "Keyboard shortcuts"), h("button", { "aria-label": "Close" }, "×")),
    h(
      "ul",
      null,
      keys.map(({ key, label }) => h("li", null, label, h("kbd", null, key))),
    ),
  );
}
