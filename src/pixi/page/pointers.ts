/** Mouse, pen, touch and wheel. Boundary events, `mousemove` and capture are worked out from the inputs, and are in no file. */
import {
  ancestryOf,
  BUBBLING,
  elementOf,
  fire,
  idOf,
  inputAt,
  intercept,
  isInStep,
  MODIFIERS,
  notePress,
  valuesOf,
  wasPressPrevented,
} from "./copies.ts";
import { isHeard } from "./listeners.ts";
import type { Page } from "./page.ts";
import { replaceMethod } from "./patches.ts";
import type { PageInput } from "./protocol.ts";
import { lockedElement, scrollFrom } from "./screen.ts";

const POINTER_TYPES = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;
const MOUSE_TYPES = ["mousedown", "mouseup", "click", "auxclick", "dblclick", "contextmenu", "wheel"] as const;
const TOUCH_TYPES = ["touchstart", "touchmove", "touchend", "touchcancel"] as const;
const DERIVED = [
  ...["mousemove", "mouseover", "mouseout", "mouseenter", "mouseleave", "pointerover", "pointerenter", "pointerleave"],
  ...["gotpointercapture", "lostpointercapture", "mousewheel", "DOMMouseScroll"],
];
const KEPT = ["clientX", "clientY", "buttons", "movementX", "movementY", "deltaX", "deltaY", "deltaMode", ...MODIFIERS];
const MOUSE_ID = 1;
const LINE_PIXELS = 40;

type Init = PointerEventInit & WheelEventInit;

/** By type, whether the page prevented the last copy. A prevented `pointerdown` turns its press's mouse events off. */
const gesture = { prevented: new Map<string, boolean>(), isMouseOff: false };

function inputOf(event: PointerEvent, target: Element): PageInput {
  const { type, pointerType = "mouse", detail, button } = event;
  const init = {
    ...valuesOf(event, KEPT),
    ...(button > 0 && { button }),
    ...(detail > 1 && { detail }),
    ...(["touch", "pen"].includes(pointerType) && { pointerType, ...valuesOf(event, ["pointerId"]) }),
    ...(pointerType === "touch" && type !== "click" && !event.isPrimary && { isPrimary: false }),
  };
  // A key has clicked it.
  if (type === "click" && detail === 0) return inputAt(type, target, { detail });
  return { type: type as PageInput["type"], target: idOf(target), init };
}

export function takePointers(page: Page): void {
  /** Of the moves that no other input lies between, each pointer keeps its last. */
  function giveMove(move: PageInput): void {
    const earlier = page.withdraw(({ type, init }) => type === move.type && init.pointerId === move.init.pointerId);
    const sums = ["movementX", "movementY"].map((key) => [
      key,
      Number(earlier?.init[key] ?? 0) + Number(move.init[key] ?? 0),
    ]);
    const { movementX: _x, movementY: _y, ...rest } = move.init;
    page.give({ ...move, init: { ...rest, ...Object.fromEntries(sums.filter(([, sum]) => sum)) } });
  }

  function heard(event: PointerEvent, target: Element): void {
    const { type } = event;
    const isWanted = gesture.prevented.get(type) ?? isHeard(type, target);
    const isDoneByCopy = type === "click" || (type === "wheel" && !event.ctrlKey);
    if (isDoneByCopy || (isWanted && ["contextmenu", "auxclick", "wheel"].includes(type))) event.preventDefault();
    if (type === "pointermove") giveMove(inputOf(event, target));
    else page.give(inputOf(event, target));
  }
  intercept(page, [...POINTER_TYPES, ...MOUSE_TYPES], heard, ({ type }) => type === "click" && isInStep());
  intercept(page, DERIVED);
  intercept(page, ["pointerout"], ({ relatedTarget, pointerType }: PointerEvent) => {
    if (!relatedTarget && pointerType === "mouse") page.give({ type: "pointerleave", target: "", init: {} });
  });
  intercept(page, ["selectstart"], (event) => {
    if (gesture.prevented.get("mousedown") || isHeard("selectstart", event.target as Element)) event.preventDefault();
  });
  intercept(page, TOUCH_TYPES, (event: TouchEvent) => {
    const { prevented } = gesture;
    const isWanted =
      prevented.get("touchstart") || (prevented.get("touchmove") ?? isHeard("touchmove", event.target as Element));
    if (event.type === "touchmove" && isWanted && event.cancelable) event.preventDefault();
    for (const touch of Array.from(event.changedTouches)) {
      const init = { ...valuesOf(touch, ["clientX", "clientY"]), pointerId: touch.identifier };
      const input = { type: event.type as PageInput["type"], target: idOf(touch.target as Element), init };
      if (event.type === "touchmove") giveMove(input);
      else page.give(input);
    }
  });
  deliverPointers(page);
  deliverTouches(page);
}

function send(type: string, target: Element, init: Init): boolean {
  const { clientX = 0, clientY = 0, buttons, deltaY = 0, movementX = 0, movementY = 0 } = init;
  const isPointer = /pointer|^click|auxclick|contextmenu/.test(type);
  const Kind = type.endsWith("wheel") ? WheelEvent : isPointer ? PointerEvent : MouseEvent;
  const event = new Kind(type, {
    ...{ pointerId: MOUSE_ID, pointerType: "mouse", isPrimary: true, pressure: buttons ? 0.5 : 0 },
    ...{ screenX: clientX, screenY: clientY, button: type === "pointermove" ? -1 : 0 },
    detail: /^(mousedown|mouseup|click|auxclick)/.test(type) ? 1 : 0,
    ...init,
    ...(/enter|leave/.test(type) ? { view: window } : BUBBLING),
  });
  // Browsers differ in the old names for a turn of the wheel.
  const turn = Kind === WheelEvent && { wheelDelta: -deltaY, wheelDeltaY: -deltaY };
  return fire(target, event, { movementX, movementY, ...turn });
}

function deliverPointers(page: Page): void {
  const [hovered, captors, wanted] = [0, 1, 2].map(() => new Map<number, Element | undefined>());
  let pressed: Element | undefined;
  let captor: Element | undefined;
  replaceMethod(Element.prototype, "setPointerCapture", (_, element, [id]) => void wanted.set(id, element));
  replaceMethod(Element.prototype, "hasPointerCapture", (_, element, [id]) => wanted.get(id) === element);
  replaceMethod(Element.prototype, "releasePointerCapture", (_, element, [id]) => {
    if (wanted.get(id) === element) wanted.delete(id);
  });

  function captorOf(id: number, init: Init): Element | undefined {
    const [from, to] = [captors.get(id), wanted.get(id)?.isConnected ? wanted.get(id) : undefined];
    captors.set(id, to);
    if (from && from !== to) send("lostpointercapture", from, init);
    if (to && from !== to) send("gotpointercapture", to, init);
    return to;
  }

  function hover(id: number, to: Element | undefined, init: Init): void {
    const from = hovered.get(id);
    if (from === to) return;
    hovered.set(id, to);
    const [left, entered] = [ancestryOf(from), ancestryOf(to)];
    for (const kind of init.pointerType === "touch" ? ["pointer"] : ["pointer", "mouse"]) {
      const tell = (what: string, elements: Element[], relatedTarget?: Element): void => {
        for (const element of elements) send(kind + what, element, { ...init, relatedTarget });
      };
      tell("out", left.slice(0, 1), to);
      tell(
        "leave",
        left.filter((element) => !entered.includes(element)),
        to,
      );
      tell("over", entered.slice(0, 1), from);
      tell("enter", entered.filter((element) => !left.includes(element)).reverse(), from);
    }
  }

  const hitBy = (input: PageInput): Element => lockedElement() ?? elementOf(input) ?? document.documentElement;

  page.deliver(["pointerleave"], () => hover(MOUSE_ID, undefined, {}));
  page.deliver(POINTER_TYPES, (input) => {
    const { type } = input;
    const init: Init = input.init;
    const [id, isTouch] = [init.pointerId ?? MOUSE_ID, init.pointerType === "touch"];
    const target = captorOf(id, init) ?? hitBy(input);
    hover(id, target, init);
    if (type === "pointerdown" && isTouch) wanted.set(id, target);
    const isAllowed = send(type, target, init);
    if (type === "pointerdown") {
      gesture.isMouseOff = !isAllowed;
      notePress(page, true);
      gesture.prevented.delete("touchstart");
      gesture.prevented.delete("touchend");
    } else if (type === "pointermove") {
      if (!isTouch && !(gesture.isMouseOff && init.buttons)) send("mousemove", target, init);
    } else {
      // The `mouseup` and the click that follow still go to the captor.
      captor = captors.get(id);
      wanted.delete(id);
      captorOf(id, init);
      if (isTouch) hover(id, undefined, init);
    }
  });

  page.deliver(MOUSE_TYPES, (input) => {
    const { type } = input;
    const init: Init = input.init;
    const isByKey = init.detail === 0;
    const isTapOff = gesture.prevented.get("touchstart") || gesture.prevented.get("touchend");
    if (isByKey ? wasPressPrevented(page) : isTapOff && type !== "wheel") return;
    if (gesture.isMouseOff && type.startsWith("mouse")) return;
    let target = hitBy(input);
    if (type === "mousedown") [pressed, captor] = [target, undefined];
    else if ((type === "mouseup" || type === "click") && !isByKey && captor?.isConnected) target = captor;
    else if (type === "click" && !isByKey && !input.target && pressed?.isConnected)
      target = ancestryOf(target).find((element) => ancestryOf(pressed).includes(element)) ?? target;
    if (type === "click") [pressed, captor] = [undefined, undefined];
    const isAllowed = send(type, target, init) && (type !== "wheel" || send("mousewheel", target, init));
    gesture.prevented.set(type, !isAllowed);
    if (type === "mousedown") notePress(page, isAllowed);
    if (type !== "wheel" || !isAllowed || init.ctrlKey) return;
    const unit = init.deltaMode ? LINE_PIXELS : 1;
    scrollFrom(target, (init.deltaX ?? 0) * unit, (init.deltaY ?? 0) * unit);
  });
}

/** A desktop browser may have no `Touch`, so these are plain objects. */
function deliverTouches(page: Page): void {
  const touches = new Map<unknown, { readonly target: Element }>();
  const listOf = <T>(items: T[]): T[] => Object.assign(items, { item: (index: number) => items[index] ?? null });
  page.deliver(TOUCH_TYPES, (input) => {
    const { type } = input;
    const { pointerId: identifier = 0, clientX = 0, clientY = 0 }: Init = input.init;
    const target = touches.get(identifier)?.target ?? elementOf(input) ?? document.documentElement;
    const onPage = { pageX: clientX + scrollX, pageY: clientY + scrollY, screenX: clientX, screenY: clientY };
    const touch = { identifier, target, clientX, clientY, ...onPage, radiusX: 1, radiusY: 1, force: 1 };
    if (type === "touchstart" || type === "touchmove") touches.set(identifier, touch);
    else touches.delete(identifier);
    const isAllowed = fire(target, new UIEvent(type, BUBBLING), {
      touches: listOf([...touches.values()]),
      targetTouches: listOf([...touches.values()].filter((other) => other.target === target)),
      changedTouches: listOf([touch]),
    });
    gesture.prevented.set(type, !isAllowed);
  });
}
