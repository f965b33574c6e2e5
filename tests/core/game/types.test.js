import { expect, test } from "bun:test";

test("types flow from declarations, and misspellings fail to compile", () => {
  const tsc = Bun.resolveSync("typescript/lib/tsc.js", import.meta.dir);
  const { stdout, exitCode } = Bun.spawnSync([process.execPath, tsc, "--project", import.meta.dir]);
  expect([stdout.toString(), exitCode]).toEqual(["", 0]);
});
