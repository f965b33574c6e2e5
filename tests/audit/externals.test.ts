import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { AUDIT, externalGame } from "./broken-game.ts";

const project = useProjects();
const audit = (parts, files = {}) => project({ "game.ts": externalGame(parts), ...files }).json(...AUDIT).results[0];
const PORTABLE = 'import "ticktape/portable";';

test("an external with a whole save passes every run, and each instance is disposed of", () => {
  const top = `import { appendFileSync } from "node:fs";
    const note = (mark, ball) => (appendFileSync(import.meta.dir + "/lives.txt", mark), ball);`;
  const adapter = `create: () => note("+", { x: 0, speed: 0 }), load: (saved) => note("+", saved), dispose: () => note("-"),`;
  const made = project({ "game.ts": externalGame({ top, adapter }) });
  expect(made.json(...AUDIT).results[0]).toMatchObject({ ok: true, runs: 7, skippedRuns: [] });
  const lives = made.read("lives.txt");
  expect(lives.length).toBeGreaterThan(200);
  expect(lives.replaceAll("+", "").length).toBe(lives.length / 2);
});

test.each([
  ["drops a field", "save: ({ x }) => ({ x, speed: 0 }),"],
  ["drops what is observed", "save: ({ speed }) => ({ x: 0, speed }),"],
  ["loads only in a warm process", "create: () => (warm = { x: 0, speed: 0 }), load: (saved) => warm && saved,"],
])("a save that %s is named", (_, adapter) => {
  expect(audit({ top: "let warm;", adapter }).findings).toMatchObject([
    { kind: "mismatch", cause: "unsaved-state", externals: ["Ball"] },
  ]);
});

test("of two externals, only the one whose load fails is named", () => {
  const top = "let warm;";
  const adapter = "create: () => (warm = { x: 0, speed: 0 }), load: (saved) => warm && saved,";
  const extra = `externals: [Ball, external("Wind", healthy)]`;
  const mismatch = audit({ top, adapter, extra }).findings.find(({ kind }) => kind === "mismatch");
  expect(mismatch).toMatchObject({ cause: "unsaved-state", externals: ["Ball"] });
});

test("a save that cannot be written is a finding", () => {
  expect(audit({ adapter: "save: () => new Map()," }).findings).toMatchObject([{ kind: "failed-save", name: "Ball" }]);
});

test("without save and load, the runs that need them are listed", () => {
  const made = project({ "game.ts": externalGame({ adapter: "save: undefined, load: undefined," }) });
  const [result] = made.json(...AUDIT).results;
  expect(result).toMatchObject({
    ok: true,
    runs: 2,
    skippedRuns: [{ run: "restore" }, { run: "rewind" }, { run: "load" }],
  });
  expect(made.run(...AUDIT).out).toContain("runs not made (restore, rewind, load): the external Ball has no save");
});

test("an observe that never changes is a finding", () => {
  expect(audit({ adapter: "observe: () => ({ x: 1 })," }).findings).toEqual([
    { kind: "constant-external", tick: 0, name: "Ball" },
  ]);
});

test.each([
  ["an invariant", "invariants: { moves: ({ world }) => ++world.external(Ball).x > 0 }"],
  ["a diagnostic", "diagnostics: { x: ({ world }) => ++world.external(Ball).x }"],
  ["a reading", "debug: { readings: { x: ({ world }) => ++world.external(Ball).x } }"],
])("%s that writes to an external is the one finding", (_, extra) => {
  expect(audit({ extra }).findings).toEqual([{ kind: "changed-external", tick: 1, name: "Ball", detail: "Ball.x" }]);
});

test("with ticktape/portable, only what it does not replace is trapped", () => {
  const push = "Math.random() + Math.sin(Date.now()) + +new Date() + performance.now() + crypto.randomUUID().length";
  expect(audit({ top: PORTABLE, push }).findings).toMatchObject([{ name: "crypto.randomUUID" }]);
});

const WAVE = { "node_modules/wave/index.js": "export const { sin } = Math; export const table = [Math.cos(1)];" };

test("a library that is imported before ticktape/portable is a finding", () => {
  const library = 'import { sin } from "wave";';
  expect(audit({ top: library + PORTABLE, push: "sin(1)" }, WAVE).findings).toEqual([
    { kind: "before-portable", tick: 0, name: "wave", file: "game.ts" },
  ]);
  expect(audit({ top: PORTABLE + library, push: "sin(1)" }, WAVE).findings).toEqual([]);
});

test("where the source does not show the order, what the library kept or worked out does", () => {
  const top = 'const { sin } = await import("wave"); await import("ticktape/portable");';
  expect(audit({ top, push: "sin(1)" }, WAVE).findings).toMatchObject([
    { name: "Math.cos", system: "(loading)", isBeforePortable: true },
    { name: "Math.sin", system: "move", isBeforePortable: true },
  ]);
});
