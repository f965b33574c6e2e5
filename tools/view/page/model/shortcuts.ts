/** Every command, once: the keyboard, the buttons and the help panel all read this table. */
import type { Lane } from "../../../../src/replay/internal.ts";
import { saveCut } from "./files.ts";
import { SPEEDS } from "./playhead.ts";
import type { Viewer } from "./viewer.ts";

export interface Command {
  readonly key: string;
  readonly label: string;
  run(viewer: Viewer): void;
}

function command(key: string, label: string, run: Command["run"]): Command {
  return { key, label, run };
}

export const COMMANDS = {
  play: command("Space", "Play or pause", ({ playhead }) => playhead.togglePlay()),
  back: command("←", "Back a tick", ({ playhead }) => playhead.seek(playhead.target - 1)),
  forward: command("→", "Forward a tick", ({ playhead }) => playhead.stepForward()),
  backSecond: command("Shift ←", "Back a second", (viewer) => moveSeconds(viewer, -1)),
  forwardSecond: command("Shift →", "Forward a second", (viewer) => moveSeconds(viewer, 1)),
  start: command("Home", "First tick", ({ playhead, timeline }) => playhead.seek(timeline.firstTick)),
  end: command("End", "Last tick", ({ playhead, timeline }) => playhead.seek(timeline.lastTick)),
  previousEvent: command("[", "Previous event", (viewer) => goToMark(viewer, viewer.timeline.events.all, -1)),
  nextEvent: command("]", "Next event", (viewer) => goToMark(viewer, viewer.timeline.events.all, 1)),
  previousInput: command(",", "Previous input", (viewer) => goToMark(viewer, viewer.timeline.inputs.all, -1)),
  nextInput: command(".", "Next input", (viewer) => goToMark(viewer, viewer.timeline.inputs.all, 1)),
  previousWrite: command("P", "Previous write to the clicked value", ({ questions }) => questions.goToWrite(-1)),
  nextWrite: command("N", "Next write to the clicked value", ({ questions }) => questions.goToWrite(1)),
  profile: command("M", "Measure each tick's time, or hide it", ({ questions }) => questions.toggleProfile()),
  slowest: command("S", "Slowest tick, then the next slowest", ({ questions }) => questions.goToSlowest()),
  debug: command("B", "Pause in the developer tools", ({ questions }) => questions.pauseBefore()),
  slower: command("-", "Slower", (viewer) => changeSpeed(viewer, -1)),
  faster: command("+", "Faster", (viewer) => changeSpeed(viewer, 1)),
  trouble: command("D", "First divergence, or the crash", goToTrouble),
  markIn: command("I", "Start the range here", (viewer) => markRange(viewer, "from")),
  markOut: command("O", "End the range here", (viewer) => markRange(viewer, "to")),
  zoom: command("Z", "Zoom to the range or the tick, and out", toggleZoom),
  cut: command("X", "Cut the range into a new replay", saveCut),
  takeOver: command("T", "Take over from this tick", takeOver),
  search: command("/", "Search the inspector", () => document.getElementById("search")?.focus()),
  clear: command("Escape", "Clear the range, or pause a branch", clear),
  help: command("?", "Keyboard shortcuts", () => document.querySelector("dialog")?.showModal()),
};

const NO_SYSTEMS = "A page has no systems to time. Use the browser's profiler while it plays.";

/** The commands that cannot work on a page, and why. */
export const NOT_ON_PAGES = new Map([
  [COMMANDS.profile, NO_SYSTEMS],
  [COMMANDS.slowest, NO_SYSTEMS],
  [COMMANDS.debug, "A page has no systems to pause before. Set a breakpoint in the developer tools, and step forward."],
  [COMMANDS.takeOver, "A page's replay cannot be taken over. Play the page with ticktape dev."],
]);

const KEY_NAMES: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", "=": "+" };

export function listenForShortcuts(viewer: Viewer): void {
  // The game's devices would keep these presses for the next tick. Releases still reach them, so no key sticks.
  function keepFromPausedGame(event: KeyboardEvent): void {
    if (viewer.playhead.isBranchPaused && event.key !== "Escape") event.stopPropagation();
  }
  window.addEventListener("keydown", keepFromPausedGame, { capture: true });
  // A menu that was opened by a click keeps the focus, and tells of its closing only if the choice has changed.
  let clicked: Element | null = null;
  window.addEventListener("pointerdown", ({ target }) => {
    clicked = (target as Element).closest("select");
  });
  window.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.key === "Tab") clicked = null;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (target.matches("input, select") && target !== clicked) {
      if (event.key !== "Escape") return;
      // Or a browser would empty the search box.
      event.preventDefault();
      target.blur();
      return;
    }
    if (event.key === " " && target.matches("button")) return;
    if (target === clicked) target.blur();
    const name = KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
    const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift ${name}` : name;
    const found = Object.values(COMMANDS).find((command) => command.key === key);
    // After a take-over the keys are the game's.
    if (!found || (viewer.playhead.branch && found !== COMMANDS.clear)) return;
    event.preventDefault();
    const whyNot = viewer.page && NOT_ON_PAGES.get(found);
    if (whyNot) viewer.choose({ notice: { text: whyNot } });
    else found.run(viewer);
  });
}

export function goToMark({ playhead }: Viewer, lanes: readonly Lane[], direction: 1 | -1): void {
  const ticks = lanes.flatMap((lane) => lane.next(playhead.target, direction) ?? []);
  if (ticks.length > 0) playhead.seek(direction > 0 ? Math.min(...ticks) : Math.max(...ticks));
}

function moveSeconds({ playhead, timeline }: Viewer, seconds: number): void {
  playhead.seek(playhead.target + seconds * timeline.replay.tickRate);
}

function changeSpeed({ playhead: { driver } }: Viewer, by: number): void {
  driver.speed = SPEEDS[SPEEDS.indexOf(driver.speed) + by] ?? driver.speed;
}

function goToTrouble(viewer: Viewer): void {
  const { divergence, verdict } = viewer;
  const { eventsDifferAt, differs, crash, fault } = viewer.timeline;
  const tick = divergence ?? eventsDifferAt ?? crash?.tick ?? verdict?.changes.at(0)?.from ?? fault?.tick;
  if (tick !== undefined) viewer.playhead.seek(tick);
  if (differs || fault) viewer.choose({ tab: differs ? "divergence" : "changes" });
}

function markRange(viewer: Viewer, end: "from" | "to"): void {
  const { firstTick, reached } = viewer.timeline;
  const tick = Math.min(viewer.playhead.target, reached);
  const [from, to] = viewer.choices.range ?? [firstTick, reached];
  if (end === "from") viewer.markRange(tick, to > tick ? to : reached);
  else viewer.markRange(from < tick ? from : firstTick, tick);
}

function toggleZoom(viewer: Viewer): void {
  const { firstTick, lastTick, replay } = viewer.timeline;
  const { target } = viewer.playhead;
  const around = [Math.max(target - replay.tickRate, firstTick), Math.min(target + replay.tickRate, lastTick)] as const;
  viewer.choose({ zoom: viewer.choices.zoom ? undefined : (viewer.choices.range ?? around) });
}

function takeOver(viewer: Viewer): void {
  viewer.playhead.takeOver();
  if (!viewer.playhead.branch) return;
  // A button that kept the focus would take Space and Enter from the game.
  (document.activeElement as HTMLElement | null)?.blur();
  viewer.choose({ tab: viewer.playhead.driver.paused ? "input" : "state", notice: undefined });
}

function clear(viewer: Viewer): void {
  if (viewer.playhead.branch) viewer.playhead.togglePlay();
  else viewer.choose({ range: undefined, zoom: undefined, notice: undefined });
}
