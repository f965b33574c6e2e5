import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { AUDIT, gameWith } from "./broken-game.ts";

const project = useProjects();

test.each([
  ["setup", { setup: "ORDER.reverse();", suspect: "ORDER[0]" }],
  ["a system", { suspect: "(time.tick === 60 ? ORDER.reverse() : [0])[0]" }],
])("a module's array that %s reverses once in each run is found, although two runs put it back", (_, slots) => {
  const game = gameWith({ top: "const ORDER = [1, 2];", ...slots });
  const { code, results } = project({ "game.ts": game }).json(...AUDIT);
  expect(code).toBe(1);
  expect(results[0].findings).toMatchObject([{ kind: "mismatch", cause: "shared-state" }, { name: "ORDER[…]" }]);
});
