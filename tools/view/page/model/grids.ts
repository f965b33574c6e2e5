/** What the viewer makes of a grid: its words, its colours and the cells to mark. */
import type { Difference, Json } from "../../../../src/core/index.ts";
import { type CountedGrid, type FoundGrid, valueText } from "../../../../src/replay/internal.ts";
import { number } from "./words.ts";

const LEGEND_VALUES = 10;
/** Rows list this many changed cells of a grid. The picture marks them all. */
const LISTED_CELLS = 500;
const CELL = /\[(\d+),(\d+)\]/;

export type Colour = readonly [red: number, green: number, blue: number];

/** Muted, so that the marks stand out on each. */
const COLOURS: readonly Colour[] = [
  [44, 52, 68],
  [132, 144, 162],
  [58, 118, 190],
  [70, 150, 104],
  [146, 104, 186],
  [150, 106, 66],
  [72, 176, 184],
  [150, 158, 70],
  [176, 110, 140],
  [196, 204, 216],
];

export function gridWords({ width, height, counts }: CountedGrid): string {
  const values = counts.slice(0, LEGEND_VALUES).map(([value]) => valueText(value));
  return `${width} × ${height}: ${values.join(", ")}${counts.length > LEGEND_VALUES ? ", …" : ""}`;
}

/** The steps to cells that a text has, as `tiles[39,15]` has `[39,15]`. */
export function cellStepsIn(text: string): string[] {
  return [...new Set(text.match(new RegExp(CELL, "g")))];
}

/** The cells that a text names, but for those outside the grid. */
export function cellsNamedIn(text: string, grid: CountedGrid): [step: string, value: Json][] {
  return cellStepsIn(text).flatMap((step): [string, Json][] => {
    const [x, y] = step.slice(1, -1).split(",").map(Number);
    return x < grid.width && y < grid.height ? [[step, grid.cells[y * grid.width + x]]] : [];
  });
}

export interface Colouring {
  colourOf(value: Json): Colour;
  readonly legend: readonly { readonly label: string; readonly colour?: Colour }[];
}

/** Many numbers run from dark to light. Other values take the colour that `given` has for them, and so keep it. */
export function colouringOf({ counts }: CountedGrid, given: Map<string, Colour>): Colouring {
  const numbers = counts.map(([value]) => value).filter((value) => typeof value === "number");
  if (numbers.length > LEGEND_VALUES) {
    const [least, most] = [Math.min, Math.max].map((pick) => numbers.reduce((a, b) => pick(a, b)));
    const colourOf = (value: Json): Colour => {
      if (typeof value !== "number") return COLOURS[4];
      const share = (value - least) / (most - least);
      return [20 + 130 * share, 30 + 180 * share, 50 + 190 * share];
    };
    const legend = [
      { label: `from ${least}`, colour: colourOf(least) },
      { label: `to ${most}`, colour: colourOf(most) },
      ...(numbers.length < counts.length ? [{ label: "other values", colour: colourOf(null) }] : []),
    ];
    return { colourOf, legend };
  }
  const colours = new Map<Json, Colour>();
  for (const [value] of counts) {
    const [text, next] = [valueText(value), given.size];
    if (!given.has(text))
      given.set(text, COLOURS[next] ?? [60 + ((next * 67) % 120), 60 + ((next * 41) % 130), 70 + ((next * 97) % 140)]);
    colours.set(value, given.get(text) as Colour);
  }
  const legend = counts
    .slice(0, LEGEND_VALUES)
    .map(([value, count]) => ({ label: `${valueText(value)} ${number(count)}`, colour: colours.get(value) }));
  const others = counts.length - legend.length;
  return {
    colourOf: (value) => colours.get(value) as Colour,
    legend: others > 0 ? [...legend, { label: `and ${number(others)} more` }] : legend,
  };
}

/** The first difference within each cell, by the cell's index. */
export function marksOf(found: FoundGrid, lists: readonly (readonly Difference[])[]): Map<number, Difference> {
  const marks = new Map<number, Difference>();
  const { width, height } = found.grid;
  const start = `${found.path}[`;
  for (const differences of lists) {
    for (const difference of differences) {
      const { kind, entity, path } = difference;
      if (kind !== found.kind || entity !== found.entity || !path.startsWith(start)) continue;
      const [, x, y] = (CELL.exec(path.slice(found.path.length)) ?? []).map(Number);
      if (x < width && y < height && !marks.has(y * width + x)) marks.set(y * width + x, difference);
    }
  }
  return marks;
}

export interface Unlisted extends Pick<Difference, "entity" | "path"> {
  count: number;
}

/** The differences that get a row, and how many of each grid's do not. */
export function listedOf(differences: readonly Difference[]): { listed: Difference[]; unlisted: Unlisted[] } {
  const grids: Unlisted[] = [];
  let start = "";
  const listed = differences.filter(({ entity, path }) => {
    // A grid's differences come one after another.
    if (grids.length === 0 || grids.at(-1)?.entity !== entity || !path.startsWith(start)) {
      const at = path.search(CELL);
      if (at < 0) return true;
      start = path.slice(0, at + 1);
      grids.push({ entity, path: path.slice(0, at), count: -LISTED_CELLS });
    }
    return ++grids[grids.length - 1].count <= 0;
  });
  return { listed, unlisted: grids.filter(({ count }) => count > 0) };
}
