import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { AUDIT, gameWith } from "./broken-game.ts";

const project = useProjects();

function audit(fault, files = {}, ...flags) {
  const { code, results } = project({ "game.ts": gameWith(fault), ...files }).json(...AUDIT, ...flags);
  expect(code).toBe(results[0].ok ? 0 : 1);
  return results[0];
}
const found = (result, kind) => result.findings.find((finding) => finding.kind === kind);

test("a healthy game gives no finding, though it logs, reads the clock at load and fills a pure cache", () => {
  const top =
    "const loaded = Date.now(); const squares = new Map(); const square = (n) => squares.get(n) ?? squares.set(n, Math.pow(n, 2)).get(n);";
  expect(audit({ top, suspect: "(console.log(new Date(0)), square(rng.int(0, 3)))" })).toMatchObject({
    ok: true,
    ticks: 100,
    findings: [],
  });
});

test.each([
  ["a module-level counter", { top: "let id = 0;", suspect: "id++" }, 30, "shared-state"],
  ["a counter in a closure", { top: "const next = ((id) => () => id++)(0);", suspect: "next()" }, 30, "shared-state"],
  ["a counter that setup resets", { top: "let id;", setup: "id = 0;", suspect: "id++" }, 30, "shared-state"],
  [
    "a table that only setup fills",
    { top: "let scale = 1;", setup: "scale = 2;", suspect: "scale" },
    30,
    "unsaved-state",
  ],
  ["a cache that goes stale", { top: "let first;", suspect: "(first ??= time.tick)" }, 60, "unsaved-state"],
  [
    "a cache per world",
    { top: "const seen = new WeakMap();", suspect: "seen.set(world, (seen.get(world) ?? 0) + 1).get(world)" },
    30,
    "unsaved-state",
  ],
  [
    "the clock, read at load",
    { top: "const started = performance.timeOrigin;", suspect: "started" },
    30,
    "outside-input",
  ],
])("%s is named by tick, system and field", (_, fault, tick, cause) => {
  const result = audit(fault);
  expect(result).toMatchObject({ ok: false, tick, system: "suspect" });
  expect(found(result, "mismatch")).toMatchObject({ cause, differences: [{ kind: "entity", path: "Mark.value" }] });
});

test("state that lasts one tick, between the saves, is found by restoring at every tick", () => {
  const top = "const noted = new WeakMap(); function note({ world, time }) { noted.set(world, time.tick); }";
  const source = gameWith({ top, suspect: "noted.get(world) === undefined ? 0 : 1" }).replace(
    "after] }",
    "after, note] }",
  );
  const { results } = project({ "game.ts": source }).json(...AUDIT);
  expect(found(results[0], "mismatch")).toMatchObject({
    tick: 30,
    system: "suspect",
    when: ["when restored in memory"],
  });
});

test("each hidden input is trapped with its line, also when it changes nothing yet", () => {
  const uses = {
    "Date.now": "now()",
    "new Date": "new Date()",
    "performance.now": "performance.now()",
    "Temporal.Now.instant": "Temporal.Now.instant()",
    "Math.random": "roll()",
    "Math.exp": "Math.floor(Math.exp(time.tick))",
    "Math.pow": "Math.pow(1.1, time.tick)",
    "crypto.randomUUID": "crypto.randomUUID()",
    "crypto.randomBytes": "randomBytes(1)",
    setTimeout: "setTimeout(() => {})",
    localeCompare: '["b", "a"].sort((a, b) => a.localeCompare(b))',
    "Intl.Collator#compare": 'compare("a", "b")',
    "process.env.PLAYER_NAME": "process.env.PLAYER_NAME",
  };
  const top =
    'import { randomBytes } from "node:crypto"; const { now } = Date; const roll = (m = Math) => m.random(); const { compare } = new Intl.Collator();';
  const result = audit({ top, suspect: `[${Object.values(uses)}].length` });
  expect(result.findings.map(({ name }) => name)).toEqual(Object.keys(uses));
  for (const finding of result.findings) {
    expect(finding).toMatchObject({ tick: 30, system: "suspect" });
    expect(finding.frames.at(-1)).toStartWith("game.ts:7:");
  }
});

test("randomness inside a dependency, behind two helpers, is traced to its line there", () => {
  const files = {
    "node_modules/dice/index.js":
      "const random = Math.random;\nexport const sample = (list) => list[Math.floor(random() * list.length)] + random();",
    "loot.ts": 'import { sample } from "dice";\nconst pick = () => sample([1, 2]);\nexport const loot = () => pick();',
  };
  const result = audit({ top: 'import { loot } from "./loot.ts";', suspect: "loot()" }, files);
  const frames = found(result, "hidden-input").frames.map((frame) => frame.replace(/:\d+$/, ""));
  expect(frames).toEqual(["node_modules/dice/index.js:2", "loot.ts:2", "loot.ts:3", "game.ts:7"]);
  expect(found(result, "mismatch")).toMatchObject({ tick: 30, system: "suspect", cause: "outside-input" });
});

test("a preview that draws from the game's rng is stopped where it draws", () => {
  const extra = "invariants: { preview: () => kept.next() >= 0 }";
  expect(found(audit({ top: "let kept;", setup: "kept = rng;", extra }), "invariant").detail).toContain(
    "cannot draw a random number",
  );
});

const spawnOf = (entity) => ({ at: "game.ts:7:9", written: { kind: "entity", entity, path: "Mark" } });

test("the first NaN is named", () => {
  expect(audit({ suspect: "time.tick > 30 ? 0 / 0 : 1" }).findings).toEqual([
    { kind: "nan", tick: 60, system: "suspect", entity: 2, path: "Mark.value", ...spawnOf(2) },
  ]);
});

test("a broken invariant is named, with the system that broke it", () => {
  const result = audit({ extra: 'invariants: { "few marks": ({ world }) => world.count(Mark) < 3 }' });
  const { at, written } = spawnOf(3);
  const lines = { at, written, writes: [{ ...written, now: { value: 1 }, at }], moreWrites: 0 };
  expect(result.findings).toEqual([{ kind: "invariant", name: "few marks", tick: 90, system: "suspect", ...lines }]);
});

test("a load that crashes is a mismatch with its error", () => {
  const result = audit({ top: "let table;", setup: "table = [1];", suspect: "table[0]" });
  expect(found(result, "mismatch")).toMatchObject({
    tick: 30,
    system: "suspect",
    crash: { message: expect.stringContaining("undefined") },
  });
});

test.each([
  ["hangs", "(() => { for (;;) Bun.sleepSync(100); })()", "no progress"],
  ["exits", "process.exit(0)", "exit code 0"],
  ["is killed", 'process.kill(process.pid, "SIGKILL")', process.platform === "win32" ? "exit code" : "SIGKILL"],
])("a game that %s is reported with its tick", (_, suspect, reason) => {
  expect(audit({ suspect }, {}, "--timeout", "1").findings).toMatchObject([
    { kind: "stopped", tick: 30, system: "suspect", reason: expect.stringContaining(reason) },
  ]);
});

test("a coin toss that only sometimes differs is put down to the random input", () => {
  const result = audit({ suspect: "Number(Math.random() < 0.5)" });
  expect(found(result, "mismatch").cause).toBe("outside-input");
});
