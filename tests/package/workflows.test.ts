import { describe, expect, test } from "bun:test";
import { convertWorkflowTemplate, NoOperationTraceWriter, parseWorkflow } from "@actions/workflow-parser";
import { globSync } from "tinyglobby";
import { placeOf } from "../../tools/init/repository.ts";
import { workflowFor } from "../../tools/init/workflow.ts";
import { projectIn, ROOT } from "../support/project.ts";

const { read } = projectIn(ROOT);
const CI = ".github/workflows/ci.yml";

/** What GitHub's own parser objects to. */
async function errorsIn(name, content) {
  const { context, value } = parseWorkflow({ name, content }, new NoOperationTraceWriter());
  if (value) await convertWorkflowTemplate(context, value);
  return context.errors.getErrors().map((error) => error.message);
}

const workflows = new Set([
  CI,
  ...globSync(".github/workflows/*", { cwd: ROOT }),
  "tools/init/template/determinism.yml",
]);

test.each([...workflows])("%s is a valid workflow", async (name) => {
  expect(await errorsIn(name, read(name))).toEqual([]);
});

describe("a workflow is rejected", () => {
  test.each([
    ["broken YAML", "[main]", "[main", "Flow sequence"],
    ["a misspelt key", "timeout-minutes:", "timeout-minute:", "timeout-minute"],
    ["an unknown event", "pull_request:", "pull_requests:", "pull_requests"],
    ["an unknown name in an expression", "matrix.os", "matrx.os", "matrx"],
    ["a need of a job that does not exist", "  fixtures:\n", "  fixtures:\n    needs: absent\n", "absent"],
  ])("for %s", async (_, from, to, cause) => {
    expect((await errorsIn(CI, read(CI).replace(from, to))).join("\n")).toContain(cause);
  });
});

const stepsOf = (text) => Object.values(Bun.YAML.parse(text).jobs).flatMap(({ steps }) => steps);
const bunsOf = (text) => stepsOf(text).filter(({ uses }) => uses?.includes("setup-bun"));

test("the workflow from init pins the Bun that ran it, and uses the actions that ours does", () => {
  const { text } = workflowFor(placeOf(ROOT), []);
  expect(bunsOf(text)).toMatchObject([{ with: { "bun-version": Bun.version } }]);
  const actionsOf = (workflow) => new Set(stepsOf(workflow).flatMap(({ uses }) => uses ?? []));
  expect(actionsOf(text)).toEqual(actionsOf(read(CI)));
});

test("every job of ours runs the Bun that .ci/run does", () => {
  const versions = bunsOf(read(CI)).map((step) => step.with["bun-version"]);
  expect(new Set(versions)).toEqual(new Set([/bun@(\S+)/.exec(read(".ci/run"))[1]]));
});
