/** What a player could do next, going by what the page listens to. It runs none of the page's code and changes nothing. */
import { elementOf, idOf, inputAt, middleOf } from "./copies.ts";
import { heldKeys, USUAL_KEYS } from "./keys.ts";
import { listenersOf } from "./listeners.ts";
import type { PageInput } from "./protocol.ts";

const KEY_TYPES = ["keydown", "keyup", "keypress"];
const TAP_TYPES = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"] as const;
const MOVE_TYPES = ["pointermove", "mousemove"];
const TOUCH_TYPES = ["touchstart", "touchend"] as const;
/** A listener often looks keys up in a table that its source does not show. */
const ALWAYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter"];
const IF_NONE_NAMED = ["KeyW", "KeyA", "KeyS", "KeyD", "KeyZ", "KeyX"];
const CONTROLS = "button, summary, input:is([type=checkbox], [type=radio], [type=button], [type=submit])";
const TEXT_FIELDS = "textarea, input:is(:not([type]), [type=text], [type=search], [type=number])";
/** The spots of a wide surface that one tick offers. */
const SPOTS = 4;

const { getBoundingClientRect } = Element.prototype;

export function choicesAt(tick: number): PageInput[][] {
  const elements = [...document.querySelectorAll("*")];
  const keyListeners = [window, document, ...elements].flatMap((target) => listenersOf(target, KEY_TYPES));
  const keys = [...new Set(keyListeners.flatMap(keysFor))];
  return [
    // Many games only look at which keys are held, so a press and its release are two choices.
    ...keys.map((code): PageInput[] => [
      { type: heldKeys.has(code) ? "keyup" : "keydown", target: "", init: { code } },
    ]),
    ...elements.flatMap((element) => choicesOn(element, tick)),
  ];
}

function keysFor(listener: unknown): string[] {
  const source = typeof listener === "function" ? Function.prototype.toString.call(listener) : "";
  const words = [...source.matchAll(/["'`](\w+| )["'`]|\b(Key[A-Z]|Digit\d)\b/g)].map(
    ([, quoted, bare]) => quoted ?? bare,
  );
  const numbers = /keyCode|which/.test(source) ? [...source.matchAll(/(?:=|case) ?(\d\d?)\b|\b(\d\d?) ?[=:]/g)] : [];
  const isNamed = ([code, { key, keyCode }]: [string, { key: string; keyCode: number }]): boolean =>
    words.some((word) => word === code || word.toLowerCase() === key.toLowerCase()) ||
    numbers.some(([, after, before]) => Number(after ?? before) === keyCode);
  const named = [...USUAL_KEYS].filter(isNamed).map(([code]) => code);
  return [...ALWAYS, ...(named.length > 0 ? named : IF_NONE_NAMED)];
}

function choicesOn(element: Element, tick: number): PageInput[][] {
  const isRoot = element === document.documentElement;
  const hears = (types: readonly string[]): boolean =>
    (isRoot ? [window, document, element] : [element]).some((target) => listenersOf(target, types).length > 0);
  const isTapped = hears(TAP_TYPES) || element.matches(CONTROLS);
  const [isMovedOver, isTouched, isTypedIn] = [hears(MOVE_TYPES), hears(TOUCH_TYPES), element.matches(TEXT_FIELDS)];
  if (!(isTapped || isMovedOver || isTouched || isTypedIn) || element.matches(":disabled")) return [];

  const spots = isRoot || element.localName === "canvas" ? spotsOn(element, isRoot, tick) : [middleOf(element)];
  return spots.flatMap((init) => {
    const hit = elementOf({ target: "", init });
    // It is covered or hidden, or a tap would leave the page.
    if (!hit || !element.contains(hit) || hit.closest("a[href]:not([href^='#'], [href^='javascript:'])")) return [];
    if (isTypedIn) {
      const typed = inputAt("input", element, { value: String(tick % 100) });
      return [
        [inputAt("focusin", element), typed, inputAt("change", element), { ...typed, type: "focusout", init: {} }],
      ];
    }
    const inputOf = (type: PageInput["type"]): PageInput => ({
      type,
      target: idOf(hit),
      init: type.endsWith("down") ? { ...init, buttons: 1 } : init,
    });
    const move = isMovedOver ? [inputOf("pointermove")] : [];
    const press = isTapped ? TAP_TYPES : isTouched ? TOUCH_TYPES : [];
    return [[...move, ...press.map(inputOf)]];
  });
}

/** They differ from tick to tick, and cover the surface evenly in time. */
function spotsOn(element: Element, isRoot: boolean, tick: number): { clientX: number; clientY: number }[] {
  const { x, y, width, height } = isRoot
    ? new DOMRect(0, 0, innerWidth, innerHeight)
    : getBoundingClientRect.call(element);
  return Array.from({ length: SPOTS }, (_, index) => ({
    clientX: Math.floor(x + width * (((tick * SPOTS + index) * 0.754_877_666) % 1)),
    clientY: Math.floor(y + height * (((tick * SPOTS + index) * 0.569_840_291) % 1)),
  }));
}
