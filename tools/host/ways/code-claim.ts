/**
 * A claim that a run takes one way through the game's code, such as
 * `code src/combat.ts:57 if (!target) return; -- in strike, when !target is true`. Its text finds the place again.
 */
import { readFileSync, realpathSync } from "node:fs";
import { relative, sep } from "node:path";
import leven from "leven";
import { unlessThrows } from "../../../src/values/internal.ts";
import { loaderOf, loadOf } from "../project/sources.ts";
import type { GameLocation } from "../revisions/side.ts";
import { shortened, waysIn } from "./find-ways.ts";
import type { Way } from "./watch-ways.ts";

const FORM = /^code +(.+?):(\d+)(?: +(?!--)(.*?))?(?: +-- (?:in ([^ ,]+),? ?)?(?:when (.+))?)?$/;
/** The share of a line, but for its numbers, that an edit may change. */
const MOST_EDITED = 0.25;

export type FoundCode =
  | { readonly claim: string; readonly way: Way; readonly problem?: never }
  | { readonly problem: string; readonly claim?: never; readonly way?: never };

export function claimOf({ file, line, text, within, when }: Way, root: string): string {
  const details = [within && `in ${within}`, when && `when ${when}`].filter(Boolean).join(", ");
  return `code ${pathFrom(root, file)}:${line} ${text}${details && ` -- ${details}`}`;
}

/** The claim as it is written today. One that has only a file and a line gains its text. No game code runs. */
export function findCode(claim: string, { root, module }: GameLocation): FoundCode {
  const [, path, number, given, within, when] = FORM.exec(claim.trim()) ?? [];
  if (!path) return { problem: 'write it like "code src/combat.ts:57"' };
  const files = filesOf(module);
  const named = files.filter((file) => pathFrom(root, file) === path.replace(/^\.\//, ""));
  const isOfKind = (way: Way): boolean => way.when?.split(" ").at(-1) === when?.split(" ").at(-1);
  const here = named.flatMap(waysIn).filter(isOfKind);
  const text = shortened(given ?? here.find(({ line }) => line === Number(number))?.text ?? "");
  const wordsOf = (way: Pick<Way, "text" | "when">): string => `${way.text} ${way.when ?? ""}`;
  const wanted = wordsOf({ text, when });
  const same = (ways: Way[]): Way[] => ways.filter((way) => wordsOf(way) === wanted);
  const nearest = (ways: Way[]): Way[] => leastBy(ways, ({ line }) => Math.abs(line - Number(number)));
  function alike(ways: Way[]): Way[] {
    // A line may have several conditions, so the condition counts first. In its own function, it is enough.
    const hasNearLine = (way: Way): boolean => (when && within && way.within === within) || isNear(text, way.text);
    const near = ways.filter((way) => isNear(when ?? "", way.when ?? "") && hasNearLine(way));
    return leastBy(near, (way) => leven(wanted, wordsOf(way)));
  }
  // Its own function comes first, as a guard often has a twin in another.
  const inFunction = here.filter((way) => within === undefined || way.within === within);
  const searches = [
    () => nearest(same(inFunction)),
    () => alike(inFunction),
    () => same(here),
    () => alike(here),
    () => same(files.flatMap(waysIn).filter(isOfKind)),
  ];
  for (const search of text ? searches : []) {
    const ways = search();
    const claims = new Set(ways.map((way) => claimOf(way, root)));
    if (claims.size === 1) return { claim: claimOf(ways[0], root), way: ways[0] };
    const places = ways.map(({ file, line }) => `${pathFrom(root, file)}:${line}`);
    if (claims.size > 1) return { problem: `it could be any of ${places.join(", ")}` };
  }
  if (text) return { problem: "the game no longer has that code" };
  return {
    problem: named.length > 0 ? "no statement of a function begins on that line" : `the game imports no ${path}`,
  };
}

export function leastBy<T>(items: readonly T[], measure: (item: T) => number): T[] {
  const least = Math.min(...items.map(measure));
  return items.filter((item) => measure(item) === least);
}

function isNear(before: string, after: string): boolean {
  const [left, right] = [before, after].map((text) => text.replace(/\b\d[\d._]*| is (the )?\w+$/g, "0"));
  return leven(left, right) <= MOST_EDITED * Math.max(left.length, right.length);
}

function pathFrom(root: string, file: string): string {
  return relative(realpathSync(root), file).replaceAll(sep, "/");
}

/** The project's own files that a module leads to. A claim is anyone's text, so no other file is read for it. */
function filesOf(module: string): string[] {
  const files = new Set([realpathSync(module)]);
  for (const file of files) {
    const imports = unlessThrows(() => new Bun.Transpiler({ loader: loaderOf(file) }).scanImports(readFileSync(file)));
    for (const { path } of imports ?? []) files.add(loadOf(path, file).source ?? file);
  }
  return [...files];
}
