/**
 * Notes how the document differs from what it was a tick before, and all of it at tick 0. Browsers report different
 * mutations for the same code, so those only say where to look.
 */
import { withoutOrigin } from "./digest.ts";
import { attributesOf, isOurs, isShown, watchStyles } from "./dom-state.ts";
import { isSecret } from "./fields.ts";
import type { Page } from "./page.ts";
import { afterCall } from "./patches.ts";

const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface Seen {
  /** Its place in the order in which elements were first seen. */
  readonly number: number;
  readonly name: string;
  attributes: Map<string, string>;
  children: string;
  value?: string;
}

export function takeDomChanges(page: Page): void {
  const seen = new WeakMap<Element, Seen>();
  const shadows = new WeakMap<Element, ShadowRoot>();
  const fields = new Set<Field>();
  const [touched, refilled, added] = [new Set<Element>(), new Set<Element>(), new Set<Node>()];
  let count = 0;

  function hear(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      const parent = type === "characterData" ? target.parentNode : target;
      const element = parent instanceof ShadowRoot ? parent.host : parent;
      if (element instanceof Element) (type === "attributes" ? touched : refilled).add(element);
      for (const node of addedNodes) added.add(node);
    }
  }
  const observer = new MutationObserver(hear);
  observer.observe(document, EVERYTHING);
  watchStyles((element) => touched.add(element));
  afterCall(Element.prototype, "attachShadow", (root: ShadowRoot, host) => {
    shadows.set(host, root);
    refilled.add(host);
    observer.observe(root, EVERYTHING);
  });

  function seenOf(element: Element): Seen {
    if (!seen.has(element)) {
      const name = `${element.localName}${element.id && `#${element.id}`} ${++count}`;
      seen.set(element, { number: count, name, attributes: new Map(), children: "" });
    }
    return seen.get(element) as Seen;
  }

  function noteAttributes(element: Element): void {
    const [known, attributes] = [seenOf(element), attributesOf(element)];
    for (const [key, value] of attributes)
      if (known.attributes.get(key) !== value) page.note("dom", `${known.name}: ${key} =`, [value]);
    for (const key of known.attributes.keys()) if (!attributes.has(key)) page.note("dom", `${known.name}: no`, [key]);
    known.attributes = attributes;
  }

  /** No mutation is reported of an element that is out of the document, so one that comes back is looked at whole. */
  function noteChildren(element: Element, isWhole: boolean): void {
    const parts: string[] = [];
    const inner: Element[] = [];
    let text = "";
    const endText = (): void => {
      if (/\S/.test(text)) parts.push(withoutOrigin(text.trim()));
      text = "";
    };
    for (const parent of [shadows.get(element), element])
      for (let node = parent?.firstChild; node; node = node.nextSibling) {
        if (node instanceof Text) text += node.data;
        else if (node instanceof Element && isShown(node)) {
          endText();
          if (isWhole || added.has(node) || !seen.has(node)) inner.push(node);
          parts.push(`<${seenOf(node).name}>`);
        }
      }
    endText();
    const [known, children] = [seenOf(element), parts.join("")];
    if (known.children !== children) page.note("dom", `${known.name}: holds`, [children]);
    known.children = children;
    for (const child of inner) noteWhole(child);
  }

  function noteWhole(element: Element): void {
    if (element.matches("input, textarea, select")) fields.add(element as Field);
    noteAttributes(element);
    noteChildren(element, true);
  }

  function noteValue(field: Field): void {
    if (!field.isConnected) fields.delete(field);
    if (!field.isConnected || isSecret(field)) return;
    const [known, value] = [seenOf(field), withoutOrigin(shownBy(field))];
    if ((known.value ?? "") !== value) page.note("dom", `${known.name}: shows`, [value]);
    known.value = value;
  }

  const inOrder = (elements: Set<Element>): Element[] =>
    [...elements]
      .filter((element) => seen.has(element) && element.isConnected && !isOurs(element))
      .sort((a, b) => seenOf(a).number - seenOf(b).number);

  page.on("look", () => {
    hear(observer.takeRecords());
    if (document.documentElement && !seen.has(document.documentElement)) noteWhole(document.documentElement);
    for (const element of inOrder(refilled)) noteChildren(element, false);
    for (const element of inOrder(touched)) noteAttributes(element);
    for (const field of fields) noteValue(field);
    for (const set of [touched, refilled, added]) set.clear();
  });
}

function shownBy(field: Field): string {
  if (field instanceof HTMLSelectElement) return Array.from(field.selectedOptions, ({ value }) => value).join();
  return field.type === "checkbox" || field.type === "radio"
    ? String((field as HTMLInputElement).checked)
    : field.value;
}
