/** The keyboard. A key that is as on a US keyboard is kept as its `code` alone. */
import { BUBBLING, fire, intercept, MODIFIERS, notePress, valuesOf } from "./copies.ts";
import { enterIn, focusedElement, isEditable, isSecret } from "./fields.ts";
import type { Page } from "./page.ts";
import type { PageInput } from "./protocol.ts";
import { scrollFrom } from "./screen.ts";

type Key = { readonly key: string; readonly keyCode: number };

const NAMED = {
  ...{ Backspace: 8, Tab: 9, Enter: 13, Escape: 27, PageUp: 33, PageDown: 34, End: 35, Home: 36 },
  ...{ ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Delete: 46 },
};

/** By `code`. Replays rely on it, so an entry may never change. */
export const USUAL_KEYS = new Map<string, Key>([
  ...Object.entries(NAMED).map(([key, keyCode]): [string, Key] => [key, { key, keyCode }]),
  ["Space", { key: " ", keyCode: 32 }],
  ["ShiftLeft", { key: "Shift", keyCode: 16 }],
  ...[..."0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((sign): [string, Key] => [
    `${sign < "A" ? "Digit" : "Key"}${sign}`,
    { key: sign.toLowerCase(), keyCode: sign.charCodeAt(0) },
  ]),
]);

const [LINE, SCREEN, WHOLE] = [40, 600, 1e7];
const SCROLLS: Record<string, [number, number] | undefined> = {
  ...{ ArrowLeft: [-LINE, 0], ArrowRight: [LINE, 0], ArrowUp: [0, -LINE], ArrowDown: [0, LINE] },
  ...{ PageUp: [0, -SCREEN], PageDown: [0, SCREEN], Space: [0, SCREEN], Home: [0, -WHOLE], End: [0, WHOLE] },
};
/** These put no character into a field. */
const NOT_SECRET = ["Enter", "Tab", "Escape"];

/** The codes of the keys that the page has seen go down and not come up. */
export const heldKeys = new Set<string>();

/** How far a key scrolls, unless the element has another use for it. */
function scrollOf({ code, ctrlKey, altKey, metaKey }: KeyboardEvent, target: Element): [number, number] | undefined {
  const isUsed = isEditable(target) || (code === "Space" && target.matches("button, summary, input"));
  return isUsed || ctrlKey || altKey || metaKey ? undefined : SCROLLS[code];
}

export function takeKeys(page: Page): void {
  const chordOf = (event: KeyboardEvent): string => [event.code, ...Object.keys(valuesOf(event, MODIFIERS))].join();
  /** The chords whose last copy was prevented. */
  const prevented = new Set<string>();
  /** A key that went down in a password field may come up elsewhere. */
  const secret = new Set<string>();

  intercept(page, ["keydown", "keyup"], (event: KeyboardEvent, target) => {
    const { type, code, key, keyCode } = event;
    if (isSecret(target) && !NOT_SECRET.includes(key)) {
      if (type === "keydown") secret.add(code);
      if (type === "keydown" || !heldKeys.has(code)) return;
    }
    if (secret.delete(code) && type === "keyup" && !heldKeys.has(code)) return;
    const isGuessed = !isEditable(target) && prevented.has(chordOf(event));
    if (type === "keydown" && (isGuessed || scrollOf(event, target))) event.preventDefault();
    const isUsual = USUAL_KEYS.get(code)?.key === key && USUAL_KEYS.get(code)?.keyCode === keyCode;
    const init = {
      ...valuesOf(event, ["code", "repeat", "location", ...MODIFIERS]),
      ...(!isUsual && { key, keyCode }),
    };
    page.give({ type: type as "keydown", target: "", init });
  });
  intercept(page, ["keypress"], (event: KeyboardEvent, target) => {
    // The copy sends the form.
    if (event.key === "Enter" && target instanceof HTMLInputElement) event.preventDefault();
  });

  function send(type: string, { init }: PageInput, charCode = 0): [KeyboardEvent, boolean] {
    const values = { ...USUAL_KEYS.get(String(init.code)), ...init };
    const keyCode = charCode || (values.keyCode ?? 0);
    const event = new KeyboardEvent(type, { ...values, ...BUBBLING });
    return [event, fire(focusedElement(), event, { keyCode, which: keyCode, charCode })];
  }

  page.deliver(["keydown"], (input) => {
    const target = focusedElement();
    const [event, isDownAllowed] = send("keydown", input);
    const { key, ctrlKey, metaKey } = event;
    heldKeys.add(event.code);
    const charCode = ctrlKey || metaKey ? 0 : key === "Enter" ? 13 : key.length === 1 ? key.charCodeAt(0) : 0;
    const isAllowed = isDownAllowed && (charCode === 0 || send("keypress", input, charCode)[1]);
    prevented[isAllowed ? "delete" : "add"](chordOf(event));
    notePress(page, isAllowed);
    if (!isAllowed) return;
    const scroll = scrollOf(event, target);
    if (scroll) scrollFrom(target, ...scroll);
    else if (key === "Enter" && target instanceof HTMLInputElement) enterIn(target);
  });
  page.deliver(["keyup"], (input) => {
    const [event, isAllowed] = send("keyup", input);
    heldKeys.delete(event.code);
    // A button is clicked when Space comes up.
    if (event.code === "Space") notePress(page, isAllowed && !prevented.has(chordOf(event)));
  });
}
