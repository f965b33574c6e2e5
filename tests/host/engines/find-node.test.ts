import { afterEach, expect } from "bun:test";
import { findNode } from "../../../tools/host/engines/find-node.ts";
import { useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";
import { gameDoing, traceIn, writeProgram } from "./games.ts";

const makeProject = useProjects();
const { PATH } = process.env;
const NODE = Bun.spawnSync([findNode(), "-p", "process.execPath"]).stdout.toString().trim();

afterEach(() => {
  process.env.PATH = PATH;
});

/** The only `node` on PATH is `script`. With `hide.cjs`, Node gives the script as its own path. */
async function projectWithLauncher(script) {
  const project = await gameDoing(makeProject, "");
  project.write("bin/node.hide.cjs", `process.execPath = ${JSON.stringify(project.path("bin/node"))};`);
  writeProgram(project, "bin/node", script);
  process.env.PATH = project.path("bin");
  return project;
}

testWith("sh").each([
  ["closes the extra descriptor", `exec '${NODE}' "$@" 3>&-`],
  ["prints a line and runs Node as its child", `echo Using Node; '${NODE}' "$@" 3>&-; exit $?`],
  ["hides Node but becomes it", `exec '${NODE}' -r "$0.hide.cjs" "$@"`],
])("a game replays behind a launcher that %s", async (_, script) => {
  const { subject } = await projectWithLauncher(script);
  const [{ value, stop }] = await traceIn("node", [subject]);
  expect(stop).toBeUndefined();
  expect(value.checks).toHaveLength(11);
});

testWith("sh")(
  "a launcher that hides Node and loses the descriptor gives way to the next, or is named as the fault",
  async () => {
    const project = await projectWithLauncher(`exec '${NODE}' -r "$0.hide.cjs" "$@" 3>&-`);
    expect(findNode).toThrow(`${project.path("bin/node")} is a launcher`);
    process.env.PATH += `:${PATH}`;
    expect(findNode()).not.toBe(project.path("bin/node"));
  },
);
