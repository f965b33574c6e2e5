/** Input. A real event never reaches the page: it is noted, and its copy is dispatched in the next tick. */
import type { Json } from "../../values/internal.ts";
import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { INPUT_TYPES, type PageInput } from "./protocol.ts";

const KEPT = [
  "key",
  "code",
  "keyCode",
  "which",
  "repeat",
  "clientX",
  "clientY",
  "button",
  "buttons",
  "deltaX",
  "deltaY",
];
const MODIFIERS = ["shiftKey", "ctrlKey", "altKey", "metaKey"];

export function takeEvents(page: Page): void {
  for (const type of INPUT_TYPES) {
    const listener = (event: Event): void => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      if (!page.isRecording) return;
      const values = [...KEPT, ...MODIFIERS].map((key) => [key, Reflect.get(event, key) as Json]);
      const init = Object.fromEntries(values.filter(([, value]) => value));
      const input = { type, target: (event.target as Element).id ?? "", init };
      page.give(input, (latest) => latest.type === type && type.endsWith("move"));
    };
    native.listen(window, type, listener, { capture: true });
  }
  page.deliver(INPUT_TYPES, (input) => targetOf(input).dispatchEvent(copyOf(input)));
}

function targetOf({ type, target, init }: PageInput): EventTarget {
  const [x = 0, y = 0] = [init.clientX, init.clientY] as number[];
  const found = type.startsWith("key") ? document.activeElement : document.elementFromPoint(x, y);
  return (target && document.getElementById(target)) || found || document;
}

function copyOf({ type, init }: PageInput): Event {
  const Kind = type.startsWith("key") ? KeyboardEvent : type === "wheel" ? WheelEvent : PointerEvent;
  return new Kind(type, { ...init, bubbles: true, cancelable: true, composed: true, view: window });
}
