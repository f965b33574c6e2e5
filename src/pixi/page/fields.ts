/**
 * The focus and form controls. A person really edits a field, so that the caret, undo and input methods work, but the page
 * sees the old focus and the old value until the input is delivered.
 */
import { ancestryOf, elementOf, fire, inputAt, intercept, wasPressPrevented } from "./copies.ts";
import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { replaceGetter, replaceMethod, replaceSetter } from "./patches.ts";
import type { PageInput } from "./protocol.ts";

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const FIELDS = "input, textarea, select";
const BUTTONS = "[type=button], [type=submit], [type=reset], [type=image]";
const FOCUSABLE = `${FIELDS}, button, a[href], summary, dialog, [tabindex], [contenteditable]`;
/** What a password field holds, whatever is typed into it. */
const STAND_IN = "password";

const { focus, blur } = HTMLElement.prototype;
const VALUES = [HTMLInputElement, HTMLTextAreaElement, HTMLSelectElement].map(({ prototype }) => ({
  prototype,
  ...(Object.getOwnPropertyDescriptor(prototype, "value") as { get(): string; set(value: unknown): void }),
}));
const accessOf = (field: Field) => VALUES[field instanceof HTMLInputElement ? 0 : field.localName === "select" ? 2 : 1];
const trueValueOf = (field: Field): string => accessOf(field).get.call(field);

/** Writing moves the caret, even if it changes nothing. */
function write(field: Field, value: string): void {
  if (trueValueOf(field) !== value) accessOf(field).set.call(field, value);
}

/** A field stays secret when the page shows what is in it. */
const secrets = new WeakSet<Element>();
/** Since their last `change`. */
const edited = new WeakSet<Element>();
let focused: Element | undefined;

/** Whether keys change what it holds. */
export function isEditable(element: Element): boolean {
  if (element.matches(`${BUTTONS}, [type=checkbox]`)) return false;
  return element instanceof HTMLElement && (element.matches(FIELDS) || element.isContentEditable);
}

export function isSecret(element: Element): boolean {
  if (element.matches?.("input[type=password i], input[autocomplete*=password i]")) secrets.add(element);
  return secrets.has(element);
}

export function focusedElement(): Element {
  return focused?.isConnected ? focused : (document.body ?? document.documentElement);
}

function commit(field: Element): void {
  if (edited.delete(field)) fire(field, new Event("change", { bubbles: true }));
}

export function enterIn(field: HTMLInputElement): void {
  commit(field);
  const controls = [...(field.form?.elements ?? [])] as HTMLInputElement[];
  const button = field.matches(BUTTONS) ? field : controls.find(({ type }) => type === "submit");
  if (button) button.click();
  else if (controls.filter((control) => control.matches("input:read-write")).length === 1) field.form?.requestSubmit();
}

function moveFocus(to: Element | undefined): void {
  const from = focused?.isConnected ? focused : undefined;
  if (from === to) return;
  const tell = (target: Element, [type, bubbling]: string[], relatedTarget?: Element): void => {
    fire(target, new FocusEvent(type, { relatedTarget, composed: true }));
    fire(target, new FocusEvent(bubbling, { relatedTarget, composed: true, bubbles: true }));
  };
  focused = undefined;
  if (from) commit(from);
  if (from) tell(from, ["blur", "focusout"], to);
  // A listener may have put the focus elsewhere.
  if (focused) return;
  focused = to;
  if (to) tell(to, ["focus", "focusin"], from);
}

export function takeFocus(page: Page): void {
  let isQuiet = false;
  /** Any other move of the true focus is an input, also one that a label or a dialog makes. */
  function quietly(move: () => void): void {
    isQuiet = true;
    move();
    isQuiet = false;
  }
  const trueActive = replaceGetter(Document.prototype, "activeElement", (): Element | undefined =>
    ancestryOf(focusedElement()).find((element) => element.getRootNode() === document),
  );
  const hasTrueFocus = (element: Element): boolean =>
    element ===
    (element.getRootNode() === document ? trueActive(document) : (element.getRootNode() as ShadowRoot).activeElement);
  replaceMethod(HTMLElement.prototype, "focus", (_, element, [options]) => {
    quietly(() => focus.call(element, options));
    if (hasTrueFocus(element) && element !== document.body) moveFocus(element);
  });
  replaceMethod(HTMLElement.prototype, "blur", (_, element) => {
    quietly(() => blur.call(element));
    if (element === focused) moveFocus(undefined);
  });

  let hasFocus = true;
  replaceMethod(Document.prototype, "hasFocus", () => hasFocus);
  intercept(page, ["focus", "blur"], ({ type, target }) => {
    if (target === window) page.give({ type: type as "focus", target: "", init: {} });
  });
  page.deliver(["focus", "blur"], ({ type }) => {
    hasFocus = type === "focus";
    fire(window, new FocusEvent(type));
  });

  intercept(page, ["focusin", "focusout"], ({ type, relatedTarget }: FocusEvent, target) => {
    if (isQuiet) return;
    isSecret(target);
    if (type === "focusin") page.give(inputAt(type, target));
    else if (!relatedTarget && !hasTrueFocus(target)) page.give({ type: "focusout", target: "", init: {} });
  });
  page.deliver(["focusin", "focusout"], (input) => {
    const wanted = input.type === "focusin" ? elementOf(input, (element) => element.matches(FOCUSABLE)) : undefined;
    const to = wasPressPrevented(page) ? focused : wanted;
    const active = trueActive(document);
    if (to instanceof HTMLElement) quietly(() => focus.call(to, { preventScroll: true }));
    else if (active instanceof HTMLElement) quietly(() => blur.call(active));
    moveFocus(to);
  });
}

export function takeFields(page: Page): void {
  /** Fields that have been edited ahead of the page: what it still sees, and the input by which it catches up. */
  const ahead = new Map<Field, { seen: string; last: PageInput }>();
  const before = new WeakMap<Element, string>();
  for (const prototype of VALUES.map(({ prototype }): Field => prototype)) {
    replaceGetter(prototype, "value", (field, original) => ahead.get(field)?.seen ?? original());
    replaceSetter(prototype, "value", (field, _, original) => {
      original();
      before.set(field, trueValueOf(field));
      const edit = ahead.get(field);
      if (edit) edit.seen = trueValueOf(field);
    });
  }
  // These come before the listeners that stop the events.
  for (const type of ["keydown", "pointerdown", "beforeinput"]) {
    function noteValue(event: Event): void {
      const target = event.composedPath()[0] as Field;
      if (target.matches?.(FIELDS)) before.set(target, trueValueOf(target));
    }
    native.listen(window, type, noteValue, { capture: true });
  }

  function heard({ type, inputType = "" }: InputEvent, target: Element): void {
    const field = target as Field;
    if (!target.matches(FIELDS)) page.noteUncontrolled("contenteditable");
    else if (target.matches("[type=file i], select[multiple]")) page.noteUncontrolled(`a field of type ${field.type}`);
    else if (type === "change") page.give(inputAt(type, field));
    else giveValue(field, inputType);
  }
  function giveValue(field: Field, inputType: string): void {
    const seen = ahead.get(field)?.seen ?? before.get(field) ?? "";
    if (isSecret(field)) {
      write(field, inputType.startsWith("delete") ? "" : STAND_IN);
      // Not even the length is kept.
      if (trueValueOf(field) === before.get(field)) return;
    }
    const value = trueValueOf(field);
    const last = inputAt("input", field, { value });
    // A list has no caret to lose, and more ways to be read than `value`.
    if (field instanceof HTMLSelectElement) write(field, seen);
    else ahead.set(field, { seen, last });
    before.set(field, trueValueOf(field));
    page.give(last);
  }
  // Only a copy of a click ticks a box.
  const passes = (event: Event): boolean =>
    ["checkbox", "radio"].includes((event.composedPath()[0] as HTMLInputElement).type);
  intercept(page, ["input", "change"], heard, passes);

  page.deliver(["input", "change"], (input) => {
    const field = (elementOf(input, (element) => element.matches(FIELDS)) ?? focusedElement()) as Field;
    if (input.type === "change") return commit(field);
    if (!field.matches(FIELDS)) return;
    const [edit, isAllowed] = [ahead.get(field), !wasPressPrevented(page)];
    const value = isAllowed ? String(input.init.value ?? "") : (edit?.seen ?? trueValueOf(field));
    for (const [other, { last }] of ahead) if (last === input) ahead.delete(other);
    if (edit && ahead.has(field)) edit.seen = value;
    else write(field, value);
    before.set(field, trueValueOf(field));
    if (!isAllowed) return;
    edited.add(field);
    fire(field, new InputEvent("input", { bubbles: true, composed: true }));
  });
}
