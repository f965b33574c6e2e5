import { expect, test } from "bun:test";
import { copySaved, savedFromText, savedToText } from "../../src/core/externals/saved-data.ts";

test("a typed array that is a window on a larger buffer is copied and saved as that window", () => {
  const pool = Int16Array.of(1, 2, 3, 4, 5);
  const [data, expected] = [pool.subarray(2, 4), Int16Array.of(3, 4)].map((bodies) => ({ bodies }));
  const [copy, text] = [copySaved(data, "physics"), savedToText(data)];
  pool.fill(0);
  expect(copy).toEqual(expected);
  expect(savedFromText(text, "physics")).toEqual(expected);
});
