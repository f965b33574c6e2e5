import { expect, test } from "bun:test";
import { table } from "../../../tools/host/terminal/words.ts";

test("one very long cell is shown whole, and widens no other row", () => {
  const long = "x".repeat(5000);
  const rows = ["a", long, "abc"].map((name) => [name, "1"]);
  expect(table(rows)).toEqual(["a     1", `${long}   1`, "abc   1"]);
});
