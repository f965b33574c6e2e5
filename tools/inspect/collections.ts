/** Collections in a few words, and a grid as a small picture. */
import type { Json } from "../../src/core/index.ts";
import { type CountedGrid, countedGrid, type FoundGrid, kindWord } from "../../src/replay/internal.ts";
import { compareText } from "../../src/values/internal.ts";
import { valueWords } from "../host/terminal/differences.ts";
import { counted, indent, number, plain } from "../host/terminal/words.ts";

const SHOWN_ITEMS = 12;
const PICTURE_WIDTH = 64;
const PICTURE_HEIGHT = 16;
const SYMBOLS = ".#abcdef";

/** As `valueWords`, with the size in place of a grid, and only the start of a long list or map. */
export function briefWords(value: Json): string {
  const grid = countedGrid(value);
  if (grid) return `a grid of ${grid.width} x ${grid.height}`;
  if (typeof value !== "object" || value === null || "$" in value) return valueWords(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value);
  if (!isList) entries.sort(([a], [b]) => compareText(a, b));
  const shown = entries
    .slice(0, SHOWN_ITEMS)
    .map(([key, item]) => (isList ? "" : `${valueWords(key)}:`) + briefWords(item));
  if (entries.length > SHOWN_ITEMS) shown.push(` and ${number(entries.length - SHOWN_ITEMS)} more`);
  return isList ? `[${shown}]` : `{${shown}}`;
}

export function gridLines({ kind, entity, path, grid }: FoundGrid): string[] {
  const { width, height, cells } = grid;
  const [across, down] = [Math.min(width, PICTURE_WIDTH), Math.min(height, PICTURE_HEIGHT)];
  const symbols = new Map(grid.counts.slice(0, SYMBOLS.length).map(([value], index) => [value, SYMBOLS[index]]));
  const rows = Array.from({ length: down }, (_, y) =>
    cells
      .slice(y * width, y * width + across)
      .map((cell) => symbols.get(cell) ?? "?")
      .join(""),
  );
  const corner = across < width || down < height ? `; the top left ${across} x ${down}` : "";
  const owner = entity === undefined ? kindWord(kind) : `entity ${entity}`;
  return [plain(`${owner} ${path}, ${width} x ${height}${corner}`), ...indent([...rows, ...legendLines(grid)])];
}

function legendLines({ counts }: CountedGrid): string[] {
  const lines = counts
    .slice(0, SYMBOLS.length)
    .map(([value, count], index) => `${SYMBOLS[index]} is ${briefWords(value)}, in ${counted(count, "cell")}`);
  const others = counts.length - lines.length;
  return others > 0 ? [...lines, `? is any of ${counted(others, "other value")}`] : lines;
}
