/** A list that has elements only for the rows in view, so its length costs nothing. */
import { type ComponentChild, h, type RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { shorten, shortenPair } from "../../../../src/replay/internal.ts";
import type { Row } from "../model/rows.ts";
import { button } from "./button.ts";

const ROW_PX = 24;
const SPARE_ROWS = 10;
/** The widest that a character of the rows' monospace fonts is. */
const CHARACTER_PX = 7.3;
const MAX_TEXT_LENGTH = 2000;

interface Props {
  readonly rows: readonly Row[];
  readonly whenEmpty: string;
  onRow(row: Row): void;
}

export function RowList({ rows, whenEmpty, onRow }: Props): ComponentChild {
  const [scrolledPx, setScrolledPx] = useState(0);
  const count = Math.ceil(innerHeight / ROW_PX) + 2 * SPARE_ROWS;
  const first = Math.max(Math.min(Math.floor(scrolledPx / ROW_PX) - SPARE_ROWS, rows.length - count), 0);
  function draw(row: Row): ComponentChild {
    const { kind, entity, label, before, value, systems, isOpen, fold } = row;
    const isLink = entity !== undefined || fold !== undefined;
    const name = [entity !== undefined && h("b", null, `#${entity} `), label];
    const props = { class: "label", title: label };
    return h(
      "div",
      { class: `row ${kind}` },
      isLink ? button(name, () => onRow(row), { ...props, "aria-expanded": isOpen }) : h("span", props, name),
      value && kind === "field" ? (before ? h(Pair, { before, value }) : h(Value, { value })) : cell("value", value),
      cell("systems", systems),
    );
  }
  const style = { height: `${rows.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` };
  return h(
    "div",
    { class: "rows", onScroll: (event: Event) => setScrolledPx((event.currentTarget as Element).scrollTop) },
    rows.length === 0
      ? h("p", { class: "empty" }, whenEmpty)
      : h("div", { style }, rows.slice(first, first + count).map(draw)),
  );
}

/** How many characters fit in the element that is given the ref. */
function useRoom(): [ref: RefObject<HTMLElement | null>, room: number] {
  const ref = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(MAX_TEXT_LENGTH);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setRoom(Math.max(Math.floor(contentRect.width / CHARACTER_PX), 4)),
    );
    observer.observe(ref.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  return [ref, room];
}

/** The browser's own ellipsis would take a number's exponent. */
function Value({ value }: { readonly value: string }): ComponentChild {
  const [ref, room] = useRoom();
  const title = capped(value);
  return h("span", { class: "value", title, ref }, shorten(title, room));
}

/** Two values, each cut to its cell so that their first difference shows. */
function Pair({ before, value }: { readonly before: string; readonly value: string }): ComponentChild {
  const [ref, room] = useRoom();
  const [left, right] = useMemo(() => shortenPair(before, value, room), [before, value, room]);
  const wide = /\de[+-]\d/.test(before + value) ? " exponent" : "";
  return [
    h("span", { class: `before${wide}`, title: capped(before), ref }, left),
    h("span", { class: `value${wide}`, title: capped(value) }, right),
  ];
}

function cell(name: string, text: string | undefined): ComponentChild {
  return text ? h("span", { class: name, title: capped(text) }, capped(text)) : null;
}

function capped(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
}
