/** A list that has elements only for the rows in view, so its length costs nothing. */
import { type ComponentChild, h } from "preact";
import { useState } from "preact/hooks";
import type { Row } from "../rows.ts";

const ROW_PX = 24;
const SPARE_ROWS = 10;

interface Props {
  readonly rows: readonly Row[];
  readonly whenEmpty: string;
  onEntity(row: Row): void;
}

export function RowList({ rows, whenEmpty, onEntity }: Props): ComponentChild {
  const [scrolledPx, setScrolledPx] = useState(0);
  const count = Math.ceil(innerHeight / ROW_PX) + 2 * SPARE_ROWS;
  const first = Math.max(Math.min(Math.floor(scrolledPx / ROW_PX) - SPARE_ROWS, rows.length - count), 0);
  const cell = (name: string, text: string | undefined): ComponentChild =>
    text ? h("span", { class: name, title: text }, text) : null;
  function draw(row: Row): ComponentChild {
    const { kind, entity, label, before, value, systems, isOpen } = row;
    const name = [entity !== undefined && h("b", null, `#${entity} `), label];
    const link = { type: "button", "aria-expanded": isOpen, onClick: () => onEntity(row) };
    return h(
      "div",
      { class: `row ${kind}` },
      h(
        entity === undefined ? "span" : "button",
        { class: "label", title: label, ...(entity !== undefined && link) },
        name,
      ),
      cell("before", before),
      cell("value", value),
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
