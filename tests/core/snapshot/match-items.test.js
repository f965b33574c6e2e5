import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { createSim, defineGame, diffSnapshots } from "ticktape";

const empty = createSim(defineGame({ id: "empty", stages: { update: [] } }), { seed: 1 }).snapshot();

function diff(...lists) {
  const differences = diffSnapshots(...lists.map((all) => ({ ...empty, parts: { P: { all } } })));
  return differences.map(({ path, expected, actual }) => [path, expected, actual]);
}

const [a, b, c] = ["a", "b", "c"].map((id, y) => ({ id, y }));

test.each([
  ["one is removed", [a, b, c], [b, c], [["P.all[0]", a, undefined]]],
  ["one is put in", [a, c], [a, b, c], [["P.all[1]", undefined, b]]],
  [
    "one goes and another changes",
    [a, b],
    [{ ...b, y: 9 }],
    [
      ["P.all[0]", a, undefined],
      ["P.all[0].y", 1, 9],
    ],
  ],
  [
    "the last fills a gap",
    [a, b, c],
    [c, b],
    [
      ["P.all[0]", a, undefined],
      ["P.all[].id", ["a", "b", "c"], ["c", "b"]],
    ],
  ],
  ["an id changes in place", [a, b], [{ ...a, id: "z" }, b], [["P.all[0].id", "a", "z"]]],
  ["the id is an entity", [{ entity: 1 }, { entity: 2 }], [{ entity: 2 }], [["P.all[0]", { entity: 1 }, undefined]]],
  [
    "ids repeat",
    [a, { ...a, y: 1 }],
    [{ ...a, y: 1 }],
    [
      ["P.all[0].y", 0, 1],
      ["P.all[1]", { ...a, y: 1 }, undefined],
    ],
  ],
])("the items of a list, when %s", (_, expected, actual, differences) => {
  expect(diff(expected, actual)).toEqual(differences);
});

test("two lists have a difference exactly if they are not the same", () => {
  const list = fc.array(fc.record({ id: fc.constantFrom(1, 2, 3, "1"), y: fc.nat(1) }, { noNullPrototype: true }), {
    maxLength: 3,
  });
  const pairs = list.chain((left) => fc.tuple(fc.constant(left), fc.oneof(list, fc.shuffledSubarray(left))));
  fc.assert(
    fc.property(pairs, ([left, right]) => (diff(left, right).length === 0) === Bun.deepEquals(left, right)),
    { seed: 1, numRuns: 1000 },
  );
});
