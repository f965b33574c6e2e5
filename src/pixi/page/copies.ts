/**
 * What all input shares. A real event never reaches the page: it becomes an input, and copies are made of that in the next
 * tick, in a recording as in a replay. By then it is too late to prevent the real event. So its default is prevented and done
 * by the copy, or let happen and undone if the copy is prevented, or, where neither can be, guessed from the last copy.
 */
import type { Json, JsonObject } from "../../values/internal.ts";
import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { replaceGetter, replaceMethod } from "./patches.ts";
import type { PageInput } from "./protocol.ts";

export const MODIFIERS = ["shiftKey", "ctrlKey", "altKey", "metaKey"];
export const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: window };

/** The page gets none of these, real or copied. */
const WITHHELD = [
  ...["beforeinput", "textInput", "compositionstart", "compositionupdate", "compositionend", "select"],
  ...["selectionchange", "copy", "cut", "paste", "dragenter", "dragover", "dragleave", "scrollend"],
  ...["visibilitychange", "webkitvisibilitychange", "orientationchange", "pointerrawupdate"],
  ...["deviceorientation", "deviceorientationabsolute", "devicemotion"],
];

const { elementsFromPoint } = Document.prototype;
const { getBoundingClientRect } = Element.prototype;

/** The recorder has a first look at each real event, and says whether it was its own. */
export const ownEvents = { takes: (_event: Event): boolean => false };

let preventedAt = Number.NEGATIVE_INFINITY;

export function notePress(page: Page, isAllowed: boolean): void {
  preventedAt = isAllowed ? Number.NEGATIVE_INFINITY : page.tick;
}

/** What the real press did must then be undone. A tick may have begun between the press and its effect. */
export function wasPressPrevented(page: Page): boolean {
  return page.tick - preventedAt <= 1;
}

let depth = 0;

/** What the browser fires meanwhile, such as a checkbox's `change` for a copied click, is in step and no input. */
export function inStep<T>(work: () => T): T {
  depth++;
  try {
    return work();
  } finally {
    depth--;
  }
}

export function isInStep(): boolean {
  return depth > 0;
}

/** Returns false if the page prevented it. `extras` are properties that its constructor may not take. */
export function fire(target: EventTarget, event: Event, extras: object = {}): boolean {
  for (const [key, value] of Object.entries(extras)) Object.defineProperty(event, key, { value });
  // Reading it fixes it.
  void event.timeStamp;
  return inStep(() => target.dispatchEvent(event));
}

/** Keeps real events from the page, unless they pass. `heard` gets them while a person plays. */
export function intercept<E extends Event>(
  page: Page,
  types: readonly string[],
  heard?: (event: E, target: Element) => void,
  passes?: (event: E) => boolean,
): void {
  function listener(event: E): void {
    if (!event.isTrusted || passes?.(event)) return;
    event.stopImmediatePropagation();
    if (page.isRecording && !ownEvents.takes(event)) heard?.(event, event.composedPath()[0] as Element);
  }
  for (const type of types) native.listen(window, type, listener, { capture: true, passive: false });
}

/** Those that are not 0, false or empty, with no fractions. */
export function valuesOf(source: object, keys: readonly string[]): Record<string, Json> {
  const values = keys.map((key) => [key, Reflect.get(source, key)]);
  const rounded = values.map(([key, value]) => [key, typeof value === "number" ? Math.trunc(value) : value]);
  return Object.fromEntries(rounded.filter(([, value]) => value));
}

/** Empty unless it leads back to the element. */
export function idOf(element: Element): string {
  return element.id && document.getElementById(element.id) === element ? element.id : "";
}

export function middleOf(element: Element): { clientX: number; clientY: number } {
  const { left, top, right, bottom } = getBoundingClientRect.call(element);
  const middle = (from: number, to: number, most: number): number =>
    Math.floor((Math.max(from, 0) + Math.min(to, most)) / 2);
  return { clientX: middle(left, right, innerWidth), clientY: middle(top, bottom, innerHeight) };
}

/** For an event that has no coordinates of its own. */
export function inputAt(type: PageInput["type"], element: Element, init: JsonObject = {}): PageInput {
  const target = idOf(element);
  return { type, target, init: target ? init : { ...init, ...middleOf(element) } };
}

/** The element with the input's id, or else the topmost one that fits at its coordinates. */
export function elementOf(
  { target, init }: Omit<PageInput, "type">,
  fits: (element: Element) => boolean = () => true,
): Element | undefined {
  const [x, y] = [Number(init.clientX) || 0, Number(init.clientY) || 0];
  const within = (root: Document | ShadowRoot, found: Element[]): Element[] =>
    found
      .filter((element) => element.getRootNode() === root && !element.hasAttribute("data-ticktape"))
      .flatMap((element) => {
        const { shadowRoot } = element;
        return shadowRoot ? [...within(shadowRoot, shadowRoot.elementsFromPoint(x, y)), element] : element;
      });
  return (
    (target && document.getElementById(target)) || within(document, elementsFromPoint.call(document, x, y)).find(fits)
  );
}

/** From the element up to the root, through shadow roots. */
export function ancestryOf(element: Element | null | undefined): Element[] {
  return element ? [element, ...ancestryOf(element.parentElement ?? (element.parentNode as ShadowRoot)?.host)] : [];
}

export function takeCopies(page: Page): void {
  const times = new WeakMap<Event, number>();
  replaceGetter(Event.prototype, "timeStamp", (event) => times.get(event) ?? times.set(event, page.now).get(event));
  replaceMethod(HTMLElement.prototype, "click", (click, element) => inStep(() => click.call(element)));
  intercept(page, WITHHELD);
  intercept(page, ["dragstart"], (event, target) => {
    // A drag of an image or a link would take the mouse from the game.
    event.preventDefault();
    if (target.getAttribute?.("draggable") === "true") page.noteUncontrolled("drag and drop");
  });
  intercept(page, ["drop"], () => page.noteUncontrolled("drag and drop"));
}
