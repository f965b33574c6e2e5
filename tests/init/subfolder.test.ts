import { expect, test } from "bun:test";
import { convertWorkflowTemplate, NoOperationTraceWriter, parseWorkflow } from "@actions/workflow-parser";
import { useProjects } from "../support/project.ts";

const project = useProjects();

function repository(files = {}) {
  const top = project(files);
  const git = (...args) => Bun.spawnSync(["git", ...args], { cwd: top.dir }).stdout.toString();
  git("init");
  function init(folder) {
    top.write(`${folder}/package.json`, '{"dependencies":{"ticktape":"github:a/b"}}');
    top.write(`${folder}/ticktape.config.ts`, "export default {};");
    const result = top.json("init", folder);
    const path = result.created.find((name) => name.endsWith(".yml"));
    const text = top.read(`${folder}/${path}`);
    const { defaults, steps } = Bun.YAML.parse(text).jobs.determinism;
    return { ...result, path, text, runsIn: defaults?.run["working-directory"], install: steps[2] };
  }
  return { ...top, git, init };
}

test("each subfolder gets its own workflow at the root, and an edited one is kept", () => {
  const top = repository();
  const { path, runsIn, install, notes } = top.init("a/b");
  expect(path).toMatch(/^\.\.\/\.\.\/\.github\/workflows\/determinism-a-b-\w{8}\.yml$/);
  expect([runsIn, install]).toEqual(["a/b", { run: "bun install --frozen-lockfile" }]);
  expect(notes.join()).toContain(path);
  expect(top.init("a-b").runsIn).toBe("a-b");
  expect([top.has(".gitattributes"), top.has("a/b/.gitattributes")]).toEqual([false, true]);
  top.write(`a/b/${path}`, "mine");
  expect(top.json("init", "a/b")).toMatchObject({ created: [], extended: [] });
  expect(top.read(`a/b/${path}`)).toBe("mine");
});

test.each([
  [{ "package.json": '{"workspaces":["./games/*"]}', "package-lock.json": "" }, "npm ci", "."],
  [{ "pnpm-workspace.yaml": "packages: [games/*]", "pnpm-lock.yaml": "" }, "pnpm install", "."],
  [{ "games/package.json": '{"workspaces":{"packages":["*"]}}' }, "bun install", "games"],
  [{ "package.json": '{"workspaces":["games/*","!games/a"]}', "yarn.lock": "" }, "bun install", undefined],
])("the install step fits %j", (files, command, folder) => {
  const { install } = repository(files).init("games/a");
  expect([install.run, install["working-directory"]]).toEqual([expect.stringContaining(command), folder]);
});

test("a folder's name stays text for GitHub", async () => {
  const { text, runsIn } = repository().init(`it's #1 $& \${{ oops }}`);
  expect(runsIn).toBe(`it's #1 $& \${{ '\${{' }} oops }}`);
  const { context, value } = parseWorkflow({ name: "a.yml", content: text }, new NoOperationTraceWriter());
  await convertWorkflowTemplate(context, value);
  expect(context.errors.getErrors()).toEqual([]);
});

test("the repository's rules for line endings stay in force", () => {
  const top = repository({ ".gitattributes": "*.dat -text\n" });
  expect(top.init("a").notes.join()).toContain("line endings");
  expect(top.git("check-attr", "--all", "a/b.dat", "a/b.replay.json")).toMatch(/text: unset.*merge: binary/s);
});

test("an ignored folder is a project of its own", () => {
  expect(repository({ ".gitignore": "scratch/" }).init("scratch/a").path).toBe(".github/workflows/determinism.yml");
});
