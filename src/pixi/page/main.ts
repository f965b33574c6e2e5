/** The script that goes into a page before the page's own. The server puts `TICKTAPE_START` in front of it. */

import { takeAnimations } from "./animations.ts";
import { takeAssets } from "./assets.ts";
import { takeCanvas2d } from "./canvas-2d.ts";
import { takeCanvases } from "./canvases.ts";
import { choicesAt } from "./choices.ts";
import { takeCopies } from "./copies.ts";
import { takeDecoding } from "./decoding.ts";
import { takeDialogs } from "./dialogs.ts";
import { takeDomChanges } from "./dom-changes.ts";
import { takeFields, takeFocus } from "./fields.ts";
import { takeFonts } from "./fonts.ts";
import { takeGamepads } from "./gamepads.ts";
import { takeKeys } from "./keys.ts";
import { takeLayout } from "./layout.ts";
import { takeListeners } from "./listeners.ts";
import { takeLocale } from "./locale.ts";
import { takeClock, takeMachine } from "./machine.ts";
import { takeMediaPlayback } from "./media-playback.ts";
import { takeMessages } from "./messages.ts";
import { native, nextTask } from "./natives.ts";
import { takeObservers } from "./observers.ts";
import { Page } from "./page.ts";
import { swallow } from "./patches.ts";
import { takePointers } from "./pointers.ts";
import type { PageStart, TickRequest } from "./protocol.ts";
import { takeRequests } from "./requests.ts";
import { takeScreen } from "./screen.ts";
import { takeScripts } from "./scripts.ts";
import { takeSort } from "./sort.ts";
import { takeStorage } from "./storage.ts";
import { takeTimers } from "./timers.ts";
import { takeUncontrolled } from "./uncontrolled.ts";
import { takeWebAudio } from "./web-audio.ts";
import { takeWebGl } from "./webgl.ts";
import { takeWorkers } from "./workers.ts";

declare const TICKTAPE_START: PageStart;

export const page = new Page(TICKTAPE_START);
takeClock(page);
takeTimers(page);
// Fields before the other input: they look at real events that the others stop.
takeFields(page);
takeFocus(page);
takeCopies(page);
takeKeys(page);
takePointers(page);
takeGamepads(page);
takeScreen(page);
takeListeners(page);
page.findChoices = () => choicesAt(page.tick);
// After those, since some of these stand in front of a method that one of those has replaced.
takeRequests(page);
takeDecoding(page);
takeFonts(page);
takeAssets(page);
takeScripts(page);
takeMessages(page);
takeWorkers(page);
takeSort();
takeStorage(page);
takeUncontrolled(page);
// What the page puts out and asks of the machine. These see a load as the page does, so they come last.
takeCanvases(page);
takeCanvas2d(page);
takeWebGl(page);
takeDomChanges(page);
takeDialogs(page);
takeWebAudio(page);
takeMediaPlayback(page);
takeAnimations(page);
takeLayout(page);
takeObservers(page);
takeMachine(page);
takeLocale(page);
document.currentScript?.remove();

/** The tools ask for one tick at a time, and wait for its result. */
async function obey(address: string): Promise<void> {
  const socket = new native.WebSocket(address);
  await new Promise((resolve) => native.listen(socket, "open", resolve));
  const answer = (result: unknown): void => socket.send(JSON.stringify(result));
  native.listen(socket, "message", ({ data }: MessageEvent) => {
    void page.runTick(JSON.parse(data) as TickRequest).then(answer);
  });
  answer(await page.open());
}

const loading = Promise.withResolvers<void>();
/** Tick 0 can then be ended. */
export const loaded = loading.promise;

async function loadObserve(path: string): Promise<void> {
  const { default: observe } = await import(path);
  if (typeof observe !== "function")
    throw Object.assign(new Error(`${path} must have a function as its default export, to be the page's observe`), {
      stack: "",
    });
  page.observe = observe;
}

async function finishLoading(): Promise<void> {
  await nextTask();
  await page.finishLoading();
  const { observe, socket } = page.start;
  if (observe) page.loads.holdModule(() => loadObserve(observe)).catch(reportError);
  await page.loads.settle();
  loading.resolve();
  if (socket) await obey(socket);
}
swallow(window, ["load"], finishLoading);
