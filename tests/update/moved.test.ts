import { expect, test } from "bun:test";
import { splitMoved } from "../../tools/update/moved.ts";

test("a field whose line differs only in its print is named, with no numbers", () => {
  const died = { kind: "event", name: "died", was: 41, now: 42 };
  const gold = { kind: "field", name: "Team.gold", was: "5 #aaaa", now: "4 #bbbb" };
  const star = { kind: "field", name: "Star", was: "on 2 at the end #aaaa", now: "on 2 at the end #bbbb" };
  expect(splitMoved([died, star, gold])).toEqual({ shown: [died, gold], sameTotals: ["Star"] });
});
