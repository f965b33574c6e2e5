/** The script of a page that a person plays. It runs the ticks in real time, keeps them, and sends them at F8. */
import { ownEvents } from "../../../src/pixi/page/copies.ts";
import { loaded, page } from "../../../src/pixi/page/main.ts";
import { native } from "../../../src/pixi/page/natives.ts";
import { PAGE_TICK_RATE } from "../../../src/pixi/page/protocol.ts";
import { messageOf } from "../../../src/values/internal.ts";
import { type Notice, notify, showNoticesIn, type Topic } from "./notices.ts";
import { type PlayedRun, type RecorderStart, SAVE_PATH, type SavedRun } from "./played-run.ts";

const TICK_MS = 1000 / PAGE_TICK_RATE;
/** After a longer stall, the game loses the time. */
const MAX_TICKS_A_FRAME = 4;

const HOST_STYLE =
  "all:initial;position:fixed;inset:0;z-index:2147483647;pointer-events:none;color:var(--text);font:14px/1.4 system-ui,sans-serif;color-scheme:dark";
const PICTURE_STYLE = "grid-column:1/-1;height:min(30vh,220px);min-width:min(60vw,390px);margin-right:8px";

let host: HTMLElement | undefined;

/** Each as JSON, since the page may go on to change an object that `observe` gave. */
const ticks: string[] = [];
const uses: string[] = [];
let isSaving = false;
let isPlaying = true;

function nextFrame(): Promise<number> {
  return new Promise((resolve) => native.requestAnimationFrame(resolve));
}

function keep(tick: PlayedRun["ticks"][number]): void {
  ticks.push(JSON.stringify(tick));
  const { error, uncontrolled = [] } = tick.result;
  uses.push(...uncontrolled.map(({ name }) => name));
  // At once, since the game may now seem stuck, as it does when its reload was stopped.
  if (uncontrolled.length > 0)
    showNotice("uncontrolled", { tone: "warning", title: "A replay cannot repeat this", detail: uses.join("\n") });
  if (!error) return;
  isPlaying = false;
  const advice = page.tick > 0 ? "Press F8 to save the run as a crash." : "There is no run to save.";
  showNotice("crash", { tone: "bad", title: "The page has stopped", detail: `${error.message}\n${advice}` });
}

async function play(): Promise<void> {
  keep({ inputs: [], result: await page.open() });
  for (let dueMs = native.now(); isPlaying; ) {
    const now = await nextFrame();
    dueMs = Math.max(dueMs, now - MAX_TICKS_A_FRAME * TICK_MS);
    // A frame's first tick may be early and a further one must be late, so that a jittery 60 Hz gets one in each frame.
    for (let slackMs = TICK_MS / 2; isPlaying && dueMs <= now + slackMs; slackMs = -TICK_MS / 4) {
      dueMs += TICK_MS;
      const inputs = page.takeGiven();
      keep({ inputs, result: await page.runTick({ inputs }) });
    }
  }
}

async function save(): Promise<void> {
  if (isSaving) return;
  isSaving = true;
  showNotice("fixture", { tone: "busy", title: "Replaying the run in a headless browser…" });
  // What was pressed just before F8 is delivered in the next tick.
  for (const last = page.tick + 1; isPlaying && ticks.length <= last; ) await nextFrame();
  const { file, detail, warnings, png } = await send().catch(
    (error): SavedRun => ({ detail: `ticktape dev does not answer: ${messageOf(error)}`, warnings: [] }),
  );
  isSaving = false;
  const tone = file === undefined ? "bad" : warnings.length > 0 ? "warning" : "good";
  const title = file === undefined ? "The run was not saved" : `Saved ${file}`;
  showNotice("fixture", { tone, title, detail: [detail, ...warnings].join("\n") }, png);
}

async function send(): Promise<SavedRun> {
  const { runSeed, setting } = page.start as RecorderStart;
  const head: Omit<PlayedRun, "ticks"> = { seed: runSeed, setting, recordedOn: navigator.userAgent };
  const body = `${JSON.stringify(head).slice(0, -1)},"ticks":[${ticks.join(",")}]}`;
  return native.json(await native.fetch(location.origin + SAVE_PATH, { method: "POST", body }));
}

ownEvents.takes = (event) => {
  if (!(event instanceof KeyboardEvent && event.code === "F8")) return isForNotices(event);
  event.preventDefault();
  if (event.type === "keydown" && !event.repeat) void save();
  return true;
};
void loaded.then(play);

function makeHost(): HTMLElement {
  const made = Object.assign(document.createElement("div"), { popover: "manual" });
  made.dataset.ticktape = "";
  made.style.cssText = HOST_STYLE;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync((page.start as RecorderStart).styles);
  showNoticesIn(made, native).adoptedStyleSheets = [sheet];
  return made;
}

/** The dev page's notices lie above the page, and take no part in its run. */
function showNotice(topic: Topic, notice: Notice, png?: string): void {
  host ??= makeHost();
  document.documentElement.append(host);
  // A popover that is opened last lies above a dialog, and above an element that fills the screen. Firefox has them from version 125.
  Reflect.get(host, "showPopover")?.call(host);
  const box = notify(topic, notice);
  if (png === undefined) return;
  // As an image or a canvas, it would be among the page's loads or draws.
  const picture = Object.assign(document.createElement("div"), { role: "img", ariaLabel: "The replay's last picture" });
  picture.style.cssText = `${PICTURE_STYLE};background:url(data:image/png;base64,${png}) left/contain no-repeat`;
  box.append(picture);
}

/** Acts on a real event that is meant for a notice. It must not travel there, past the page's listeners. */
function isForNotices(event: Event): boolean {
  if (!host || event.target !== host) return false;
  // The game keeps the focus.
  if (event.type === "mousedown") event.preventDefault();
  if (event.type === "click") (event.composedPath()[0] as HTMLElement).onclick?.(event as PointerEvent);
  return true;
}
