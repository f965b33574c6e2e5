import { expect, test } from "bun:test";
import { shellWord } from "../../../tools/host/terminal/words.ts";

test.each([
  ["C:/runs/win.json", "C:/runs/win.json", "C:/runs/win.json"],
  ["my runs/win.json", "'my runs/win.json'", '"my runs/win.json"'],
  ["bun,node", "bun,node", '"bun,node"'],
  ["it's $5", "'it'\\''s $5'", "'it''s $5'"],
])("%s is quoted for each system's shell", (word, posix, windows) => {
  expect([shellWord(word, "linux"), shellWord(word, "win32")]).toEqual([posix, windows]);
});
