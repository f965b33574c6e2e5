/** A lane that plots a number by the tick. It draws each column's least and most, so no spike is lost in a long run. */
import { type ComponentChild, h } from "preact";

/** A lane has this many places for a mark, however long the replay is. */
export const COLUMNS = 1200;
/** Its height on the page. Chromium blurs a line that is stretched much. */
const HEIGHT_PX = 28;

/** `values` begin at the lanes' left edge, and have NaN for a gap. With no number among them, there is no lane. */
export function plotLane(
  kind: string,
  values: Float32Array | Float64Array,
  words: (value: number) => string,
  name = "",
): ComponentChild {
  const numbers = values.filter(Number.isFinite) as Float64Array;
  if (numbers.length === 0) return null;
  const [least, most] = [Math.min, Math.max].map((pick) => numbers.reduce((a, b) => pick(a, b)));
  const y = (value: number): string => (HEIGHT_PX * (most > least ? (most - value) / (most - least) : 0.5)).toFixed(1);
  const span = Math.max(values.length - 1, 1);
  const stride = Math.ceil(span / COLUMNS);
  let path = "";
  let isDrawing = false;
  for (let at = 0; at < values.length; at += stride) {
    const x = ((at * COLUMNS) / span).toFixed(1);
    const column = [...values.subarray(at, at + stride)].filter(Number.isFinite);
    if (isDrawing) path += `H${x}`;
    else if (column.length > 0) path += `M${x} ${y(column[0])}`;
    isDrawing = column.length > 0;
    if (isDrawing) path += `V${y(Math.min(...column))}V${y(Math.max(...column))}V${y(column[column.length - 1])}`;
  }
  return h(
    "div",
    { class: `lane plot ${kind}` },
    h("div", { class: "scale" }, h("span", null, name), h("small", null, words(most)), h("small", null, words(least))),
    h("svg", { viewBox: `0 0 ${COLUMNS} ${HEIGHT_PX}`, preserveAspectRatio: "none" }, h("path", { d: path })),
  );
}
