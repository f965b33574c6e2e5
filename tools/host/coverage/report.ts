/** What a set of runs has missed, as data and as text. */
import { readFileSync } from "node:fs";
import { grouped, show } from "../../../src/values/internal.ts";
import { counted, indent, number, plain, shownPath, table } from "../terminal/words.ts";
import type { Declared } from "./declared-use.ts";
import { type Counts, missedPoints, type Plan, type Point } from "./plan.ts";

const MAX_ROWS = 20;
const MAX_OPTIONS = 8;
const MAX_SOURCE = 80;

export interface MissedCode {
  readonly kind: Point["kind"] | "module";
  /** `file:line:column`. */
  readonly at: string;
  readonly why: string;
  readonly source: string;
}

export type Unused = Declared & { readonly game: string };

export interface Coverage {
  readonly branches: { readonly reached: number; readonly total: number };
  readonly functions: { readonly reached: number; readonly total: number };
  readonly missed: readonly (MissedCode | Unused)[];
}

export function coverageOf(plan: Plan, counts: Counts, unused: readonly Unused[]): Coverage {
  const paths = Object.keys(plan).sort();
  function share(kind: Point["kind"]): Coverage["branches"] {
    const all = paths.flatMap((path) =>
      plan[path].points.flatMap((point, index) => (point.kind === kind ? (counts[path]?.[index] ?? 0) : [])),
    );
    return { reached: all.filter((count) => count > 0).length, total: all.length };
  }
  const code = paths.flatMap((path): MissedCode[] => {
    const file = shownPath(path);
    if (plan[path].points.length === 0) return [];
    if (!counts[path]) return [{ at: `${file}:1:1`, kind: "module", why: "never loaded", source: "" }];
    const lines = readFileSync(path, "utf8").split("\n");
    return missedPoints(plan[path], counts[path]).map(({ kind, line, column, words }) => {
      const text = lines[line - 1]?.trim() ?? "";
      const source = text.length > MAX_SOURCE ? `${text.slice(0, MAX_SOURCE)}…` : text;
      return { at: `${file}:${line}:${column}`, kind, why: words, source };
    });
  });
  return { branches: share("branch"), functions: share("function"), missed: [...unused, ...code] };
}

export function shareWords({ branches, functions }: Coverage): string {
  const [ways, calls] = [counted(branches.total, "branch", "branches"), counted(functions.total, "function")];
  return `${number(branches.reached)} of ${ways}, ${number(functions.reached)} of ${calls}`;
}

/** A long list keeps what is largest: modules, then functions. */
export function missedLines({ missed }: Coverage): string[] {
  const unused = missed.filter((miss) => "game" in miss);
  const groups = grouped(
    unused,
    ({ game, kind, at }) => `${game}: ${kind === "option" ? `${at} is never` : `unused ${kind}s:`}`,
  );
  const names = [...groups].map(([heading, all]) => {
    const shown = all.slice(0, MAX_OPTIONS).map(({ at, option = at }) => show(option));
    return `${heading} ${shown.join(", ")}${all.length > shown.length ? ` and ${number(all.length - shown.length)} more` : ""}`;
  });
  const code = missed.filter((miss) => "why" in miss);
  const size = ({ kind }: MissedCode): number => ["function", "module"].indexOf(kind);
  const kept = new Set(code.toSorted((a, b) => size(b) - size(a)).slice(0, MAX_ROWS));
  const rows = code
    .filter((miss) => kept.has(miss))
    .map(({ at, why, source }) => [at.replace(/:\d+$/, ""), why, source].filter(Boolean).map((cell) => plain(cell)));
  const more = (count: number): string[] =>
    count > MAX_ROWS ? [`and ${number(count - MAX_ROWS)} more, which --json lists`] : [];
  return indent([
    ...names.slice(0, MAX_ROWS).map((line) => plain(line)),
    ...more(names.length),
    ...table(rows),
    ...more(code.length),
  ]);
}
