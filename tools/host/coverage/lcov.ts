/** Counts as an lcov file. Every run of the same code lists the same points, so the files of several shards can be merged. */

import { grouped } from "../../../src/values/internal.ts";
import type { OutputKind } from "../files/write.ts";
import { plain, shownPath } from "../terminal/words.ts";
import { type Counts, lineCounts, type Module, type Plan } from "./plan.ts";

const HEADING = "TN:ticktape\n";

export const LCOV_OUTPUT: OutputKind = {
  name: "an lcov file of ticktape's",
  matches: (text) => text.startsWith(HEADING),
};

export function lcovText(plan: Plan, counts: Counts): string {
  const paths = Object.keys(plan).filter((path) => plan[path].points.length > 0);
  return paths
    .map((path) => `${HEADING}${recordOf(path, plan[path], counts[path]).join("\n")}\n`)
    .sort()
    .join("");
}

function recordOf(path: string, module: Module, counts: readonly number[] = []): string[] {
  const points = module.points.map((point, index) => ({ ...point, count: counts[index] ?? 0 }));
  // A reader tells functions apart by their names alone.
  const functions = points
    .filter(({ kind }) => kind === "function")
    .map((point, _, all) => {
      const isFirst = all.find(({ name }) => name === point.name) === point;
      return { ...point, name: isFirst ? point.name : `${point.name}_${point.counter[1]}` };
    });
  const branches = points.filter(({ kind }) => kind === "branch");
  // It wants the ways of one branch together, on one line.
  const ways = [...grouped(branches, ({ counter }) => counter[1]).values()].flatMap((all) =>
    all.map(({ counter: [, id, way], count }) => `BRDA:${all[0].line},${id},${way},${count}`),
  );
  const lines = [...lineCounts(module, counts)].map(([line, count]) => ({ line, count }));
  const totals = (prefix: string, all: readonly { readonly count: number }[]): string[] => [
    `${prefix}F:${all.length}`,
    `${prefix}H:${all.filter(({ count }) => count > 0).length}`,
  ];
  return [
    `SF:${plain(shownPath(path))}`,
    ...functions.map(({ line, name }) => `FN:${line},${name}`),
    ...functions.map(({ count, name }) => `FNDA:${count},${name}`),
    ...totals("FN", functions),
    ...ways,
    ...totals("BR", branches),
    ...lines.map(({ line, count }) => `DA:${line},${count}`),
    ...totals("L", lines),
    "end_of_record",
  ];
}
