/** The dev page's notices, above a page that is being recorded. They take no part in its run. */
import { page } from "../../../src/pixi/page/main.ts";
import { native } from "../../../src/pixi/page/natives.ts";
import { type Notice, notify, showNoticesIn, type Topic } from "./notices.ts";
import type { RecorderStart } from "./played-run.ts";

const HOST_STYLE =
  "all:initial;position:fixed;inset:0;z-index:2147483647;pointer-events:none;color:var(--text);font:14px/1.4 system-ui,sans-serif;color-scheme:dark";
const PICTURE_STYLE = "grid-column:1/-1;height:min(30vh,220px);min-width:min(60vw,390px);margin-right:8px";

let host: HTMLElement | undefined;

function makeHost(): HTMLElement {
  const made = Object.assign(document.createElement("div"), { popover: "manual" });
  made.dataset.ticktape = "";
  made.style.cssText = HOST_STYLE;
  const shadow = made.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync((page.start as RecorderStart).styles);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(Object.assign(document.createElement("div"), { id: "notices", ariaLive: "polite" }));
  showNoticesIn(shadow, native);
  return made;
}

export function showNotice(topic: Topic, notice: Notice, png?: string): void {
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
export function isForNotices(event: Event): boolean {
  if (!host || event.target !== host) return false;
  // The game keeps the focus.
  if (event.type === "mousedown") event.preventDefault();
  if (event.type === "click") (event.composedPath()[0] as HTMLElement).onclick?.(event as PointerEvent);
  return true;
}
