/** What `fuzz` reached as one page, with a map of each level in which input moves something about. */

import { grouped } from "../../src/values/internal.ts";
import { reportHtml, section, text } from "../host/pages/report-page.ts";
import { failureResultLines } from "../host/shrink/report.ts";
import { faultLines } from "../host/terminal/faults.ts";
import { counted } from "../host/terminal/words.ts";
import type { FuzzResult } from "./fuzz-games.ts";
import { reachLines, verdictWords } from "./report.ts";
import type { Search } from "./search-games.ts";
import { STOP_MARK } from "./search-task.ts";

const STYLE = `
pre { margin: .5rem 0 1rem; overflow-x: auto; font-size: .8rem; }
.map { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: .25rem .5rem; margin: .5rem 0 1rem; font-size: .75rem; color: var(--dim); }
.map svg { width: 100%; overflow: visible; outline: 1px solid var(--rule); }
.map rect { fill: light-dark(#1769c2, #62adff); shape-rendering: crispEdges; } .map circle { fill: var(--bad); stroke: var(--card); stroke-width: 2; }
.ends { display: flex; justify-content: space-between; white-space: nowrap; } .ends.x { grid-column: 2; } .ends.y { writing-mode: vertical-lr; }
`;
const MAP_NOTE =
  "Blue is where the search has been, and stronger where it met more situations. A red dot is the last place before a failure. The second axis grows downwards here, which may be up in your game.";
/** A map that would be flatter or taller than this is stretched. */
const [WIDEST, TALLEST] = [8, 1.5];
const MAX_HEIGHT_REM = 26;

interface Square {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly states: number;
}

interface Spot {
  readonly x: number;
  readonly y: number;
  readonly words: string;
}

export function fuzzHtml(result: FuzzResult, searches: readonly Search[], flags: readonly string[]): string {
  const failures = result.results.map((failure) => lines(failureResultLines(failure, flags)));
  const games = result.games.map((reach) => {
    const maps = mapsOf(searches.filter(({ target }) => target.game.id === reach.game));
    const note = maps ? MAP_NOTE : "There is no map, as the search found nothing that input moves about.";
    return section(reach.game, note, maps + lines(reachLines(result, reach)));
  });
  const unread = result.unread.map(({ file, reason }) => `not used: ${file}: ${reason}`);
  const findings = section("Findings", verdictWords(result), failures.join("") + (unread.length ? lines(unread) : ""));
  const subject = [...result.games.map(({ game }) => game), ...(result.pages ?? [])].join(", ");
  return reportHtml({ command: "fuzz", subject, style: STYLE }, [findings, ...games].join("\n"));
}

function lines(all: readonly string[]): string {
  return `<pre>${all.map((line) => text(Bun.stripANSI(line))).join("\n")}</pre>`;
}

/** Searches may differ in what they take for the place, so there is a map for each level and pair of axes. */
function mapsOf(searches: readonly Search[]): string {
  const marks = searches.flatMap(({ searched, stop }) => {
    if (!searched?.map) return [];
    const { axes, squareSize, squares } = searched.map;
    const spots = searched.failures.flatMap(({ fault, place }) => {
      const isStop = stop && fault.kind === "crash" && fault.message === STOP_MARK;
      return place ? { ...place, axes, words: faultLines(isStop ? { kind: "stopped", ...stop } : fault)[0] } : [];
    });
    return [...squares.map((square) => ({ ...square, axes, width: squareSize.x, height: squareSize.y })), ...spots];
  });
  const finite = marks.filter(({ x, y }) => Number.isFinite(x + y));
  return [...grouped(finite, ({ level, axes }) => JSON.stringify([level, axes])).values()]
    .map((all) => {
      const [{ level, axes }] = all;
      const [squares, spots] = [all.filter((mark) => "states" in mark), all.filter((mark) => "words" in mark)];
      return `${level === null ? "" : `<h3>${text(level)}</h3>`}${mapOf(axes, squares, spots)}`;
    })
    .join("\n");
}

function mapOf([across, down]: readonly string[], squares: readonly Square[], spots: readonly Spot[]): string {
  const [left, right] = rangeOf([...squares.flatMap(({ x, width }) => [x, x + width]), ...spots.map(({ x }) => x)]);
  const [top, bottom] = rangeOf([...squares.flatMap(({ y, height }) => [y, y + height]), ...spots.map(({ y }) => y)]);
  const [width, height] = [right - left || 1, bottom - top || 1];
  const [, most] = rangeOf(squares.map(({ states }) => states));
  const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(3)}%`;
  const rects = squares.map((square) => {
    const opacity = 0.15 + (0.6 * Math.log(square.states)) / Math.log(most + 1);
    return `<rect x="${share(square.x - left, width)}" y="${share(square.y - top, height)}" width="${share(square.width, width)}" height="${share(square.height, height)}" opacity="${opacity.toFixed(2)}"/>`;
  });
  const dots = spots.map(
    ({ x, y, words }) =>
      `<circle cx="${share(x - left, width)}" cy="${share(y - top, height)}" r="7"><title>${text(words)}</title></circle>`,
  );
  const ratio = down === undefined ? 4 * WIDEST : Math.min(Math.max(width / height, 1 / TALLEST), WIDEST);
  const label = `${counted(squares.length, "square")} visited, ${counted(spots.length, "failure")}`;
  return `<div class="map" style="max-width:${Math.round(MAX_HEIGHT_REM * ratio)}rem">${down === undefined ? "<span></span>" : axis("y", down, top, bottom)}
<svg role="img" aria-label="${label}" style="aspect-ratio:${ratio.toFixed(2)}">${rects.join("")}${dots.join("")}</svg>
${axis("x", across, left, right)}</div>`;
}

function axis(name: "x" | "y", path: string, from: number, to: number): string {
  const [first, last] = [from, to].map((end) => Number(end.toPrecision(4)));
  return `<div class="ends ${name}"><span>${first}</span><span>${text(path)} →</span><span>${last}</span></div>`;
}

function rangeOf(values: readonly number[]): [least: number, most: number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}
