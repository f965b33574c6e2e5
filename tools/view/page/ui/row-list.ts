/** A list that has elements only for the rows in view, so its length costs nothing. */
import { type ComponentChild, h, type RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { shorten, shortenPair } from "../../../../src/replay/internal.ts";
import type { Place } from "../model/places.ts";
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
  /** Without it, values have no history. */
  onPlace?(place: Place): void;
}

export function RowList({ rows, whenEmpty, onRow, onPlace }: Props): ComponentChild {
  const [scrolledPx, setScrolledPx] = useState(0);
  const count = Math.ceil(innerHeight / ROW_PX) + 2 * SPARE_ROWS;
  const first = Math.max(Math.min(Math.floor(scrolledPx / ROW_PX) - SPARE_ROWS, rows.length - count), 0);
  function draw(row: Row): ComponentChild {
    const { kind, entity, label, before, value, systems, isOpen, fold, place } = row;
    const follow = place && onPlace && (() => onPlace(place));
    const isLink = entity !== undefined || fold !== undefined;
    const name = [entity !== undefined && h("b", null, `#${entity} `), label];
    const props = { class: "label", title: label };
    return h(
      "div",
      { class: `row ${kind}` },
      isLink ? button(name, () => onRow(row), { ...props, "aria-expanded": isOpen }) : h("span", props, name),
      value && kind === "field"
        ? before
          ? h(Pair, { before, value, follow })
          : h(Value, { value, follow })
        : cell("value", value),
      cell("systems", systems),
      kind === "entity" && follow && button(null, follow, { class: "follow", "aria-label": `History of #${entity}` }),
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
function useRoom(isButton = false): [ref: RefObject<HTMLElement | null>, room: number] {
  const ref = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(MAX_TEXT_LENGTH);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setRoom(Math.max(Math.floor(contentRect.width / CHARACTER_PX), 4)),
    );
    observer.observe(ref.current as HTMLElement);
    return () => observer.disconnect();
    // A button and a span are two elements.
  }, [isButton]);
  return [ref, room];
}

interface ValueProps {
  readonly value: string;
  /** Makes the value a button, which asks for its history. */
  follow?(): void;
}

function valueCell(text: string, follow: ValueProps["follow"], props: Record<string, unknown>): ComponentChild {
  return follow ? button(text, follow, { ...props, "aria-description": "Shows its history" }) : h("span", props, text);
}

/** The browser's own ellipsis would take a number's exponent. */
function Value({ value, follow }: ValueProps): ComponentChild {
  const [ref, room] = useRoom(follow !== undefined);
  const title = capped(value);
  return valueCell(shorten(title, room), follow, { class: "value", title, ref });
}

/** Two values, each cut to its cell so that their first difference shows. */
export function Pair({ before, value, follow }: ValueProps & { readonly before: string }): ComponentChild {
  const [ref, room] = useRoom();
  const [left, right] = useMemo(() => shortenPair(before, value, room), [before, value, room]);
  const wide = /\de[+-]\d/.test(before + value) ? " exponent" : "";
  return [
    h("span", { class: `before${wide}`, title: capped(before), ref, onClick: follow }, left),
    valueCell(right, follow, { class: `value${wide}`, title: capped(value) }),
  ];
}

function cell(name: string, text: string | undefined): ComponentChild {
  return text ? h("span", { class: name, title: capped(text) }, capped(text)) : null;
}

function capped(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
}
