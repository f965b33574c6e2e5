import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { defineGame, derived, field, resource } from "ticktape";
import { randomInputs } from "../../src/bots/internal.ts";
import { checkInputs } from "../../src/replay/internal.ts";
import { findChangedDerived } from "../../tools/host/verify/changed-derived.ts";
import { useProjects } from "../support/project.ts";
import { AUDIT, gameWith } from "./broken-game.ts";

const project = useProjects();
const FILE = "run.replay.json";
const RECORD = ["record", "--game", "game.ts", "--policy", "idle.ts", "--seed", "1", "--out", FILE];

/** `use` is what the system does with `cache`, the derived value `Cache`. `Table` is a sound one. */
function gameUsing(value, use) {
  const game = gameWith({
    top: `import { derived } from "ticktape"; const Table = derived("Table", [], () => new Uint8Array(2));
const Cache = derived("Cache", [Table], ({ world }) => ${value});`,
    suspect: `world.derived(Table)[1] + ((cache) => ${use})(world.derived(Cache))`,
  });
  return project({ "game.ts": game, "idle.ts": "export default () => [];" });
}

test.each([
  ["new Int32Array(1)", "cache[0]++", [["Cache[…]", "game.ts:8"]]],
  ["new (class { #n = 0; next() { return this.#n++; } })()", "cache.next()", [["Cache.#n", "game.ts:3"]]],
  ["{ let n = 0; return () => n++; }", "cache()", []],
  ["({ shared: world.derived(Table) })", "cache.shared[0]++", [["Cache.shared[…]", "game.ts:8"]]],
])("audit names a derived %s that is changed, with any line that it can see", (value, use, lines) => {
  const [{ findings }] = gameUsing(value, use).json(...AUDIT).results;
  expect(findings[0]).toMatchObject({ kind: "mismatch", cause: "derived", derived: ["Cache"], system: "suspect" });
  expect(findings.slice(1).map(({ name, frames }) => [name, frames[0].replace(/:\d+$/, "")])).toEqual(lines);
});

test("record names it too, in a run longer than its rebuilds, and writes nothing", () => {
  const game = gameUsing("new Int32Array(1)", "time.tick === 1500 ? (cache[0] = 1) : cache[0]");
  const { code, out } = game.run(...RECORD, "--ticks", "2000");
  expect(out).toContain("would differ at tick 1,530");
  expect(out).toContain("the derived value Cache, which was changed");
  expect([code, existsSync(game.path(FILE))]).toEqual([1, false]);
});

test("scratch space that is written before it is read passes both", () => {
  const game = gameUsing("new Int32Array(1)", "cache.fill(time.tick)[0]");
  expect(game.run(...RECORD, "--ticks", "100").code).toBe(0);
  expect(game.run(...AUDIT).code).toBe(0);
});

test("a derived value is not blamed where runs differ without a rebuild", () => {
  const Table = derived("Table", [], () => 1);
  const Count = resource("Count", { value: field.i32 });
  let calls = 0;
  const count = ({ world }) => void Object.assign(world.resource(Count), { value: world.derived(Table) + calls++ });
  const game = defineGame({ id: "counter", resources: [Count], stages: { update: [count] } });
  expect(findChangedDerived(checkInputs(game, randomInputs(game, { seed: 1, ticks: 3 })).value, [])).toBeUndefined();
  expect(calls).toBeGreaterThan(3);
});
