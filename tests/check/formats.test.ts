import { expect, test } from "bun:test";
import { checkAnnotations, sarifOf } from "../../tools/check/formats.ts";
import { CLI, useProjects } from "../support/project.ts";

const project = useProjects();

test("in a monorepo, paths start at the repository's root", () => {
  const repository = project({ ".git/HEAD": "", "games/one/src/a.ts": "Date.now();" });
  const { stdout } = Bun.spawnSync([process.execPath, CLI, "check", "--format", "sarif"], {
    cwd: repository.path("games/one"),
    env: repository.env,
  });
  const [{ locations }] = JSON.parse(stdout.toString()).runs[0].results;
  expect(locations[0].physicalLocation.artifactLocation.uri).toBe("games/one/src/a.ts");
  const finding = { file: repository.path("games/one/src/a.ts"), message: "a", instead: "b" };
  expect(checkAnnotations([finding])[0]).toStartWith("::error file=games/one/src/a.ts,");
});

test("a SARIF rule says what it finds and what to do", () => {
  const { rules } = sarifOf({ findings: [], suppressed: 0 }).runs[0].tool.driver;
  for (const { help } of rules) expect(help.text).toMatch(/\.\n\n[A-Z].*\.$/);
  expect(rules.find(({ id }) => id === "math-random")).toMatchObject({
    fullDescription: { text: expect.stringContaining("no seed") },
    help: { text: expect.stringContaining("seeded `rng`") },
  });
});
