import { expect, test } from "bun:test";
import { join } from "node:path";
import { ROOT, useProjects } from "../support/project.ts";

const project = useProjects();

test("a test world is typed from its game", () => {
  const config = {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions: { typeRoots: [join(ROOT, "node_modules")] },
    include: [join(import.meta.dir, "typed-use.ts")],
  };
  const { dir } = project({ "tsconfig.json": JSON.stringify(config) });
  const { stdout, exitCode } = Bun.spawnSync([
    process.execPath,
    join(ROOT, "node_modules/typescript/bin/tsc"),
    "-p",
    dir,
  ]);
  expect([stdout.toString(), exitCode]).toEqual(["", 0]);
});
