import { expect, test } from "bun:test";
import { ROOT } from "../support/project.ts";

const hasLinter = Bun.which("actionlint") !== null;
if (!hasLinter) console.warn('skipped "actionlint accepts the workflows": actionlint is not on the PATH');

test.if(hasLinter)("actionlint accepts the workflows", () => {
  const files = [".github/workflows/ci.yml", "tools/init/template/determinism.yml"];
  const { exitCode, stdout, stderr } = Bun.spawnSync(["actionlint", ...files], { cwd: ROOT });
  expect([`${stdout}${stderr}`, exitCode]).toEqual(["", 0]);
});
