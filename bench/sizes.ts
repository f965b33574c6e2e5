/** Runs a suite on a small, a usual and a huge world. Targets, and all peers but the first, are for the usual one. */
import { figure, type Row, type Suite } from "./row.ts";
import { SIZE } from "./scene.ts";

export function atEachSize(suite: (size: number) => Iterable<Row>): Suite {
  return function* () {
    for (const size of [SIZE / 100, SIZE, SIZE * 10]) {
      const shown = new Set<string>();
      for (const { work, target, ...row } of suite(size)) {
        if (size === SIZE || !shown.has(work))
          yield { ...row, work: `${work}, ${figure(size)}`, target: size === SIZE ? target : undefined };
        shown.add(work);
      }
    }
  };
}
