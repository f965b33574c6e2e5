import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { AUDIT, gameWith } from "./broken-game.ts";

const project = useProjects();

test.each(["new Int32Array(1)", "new (class { 0 = 0 })()"])("a write to a derived %s is found by a load", (value) => {
  const game = gameWith({
    top: `import { derived } from "ticktape"; const Cache = derived("Cache", [], () => ${value});`,
    suspect: "time.tick === 30 ? (world.derived(Cache)[0] = 1) : world.derived(Cache)[0]",
  });
  const [{ findings }] = project({ "game.ts": game }).json(...AUDIT).results;
  expect(findings).toMatchObject([{ kind: "mismatch", cause: "unsaved-state", system: "suspect" }]);
  expect(findings[0].when.join()).toContain("after loading a save");
});
