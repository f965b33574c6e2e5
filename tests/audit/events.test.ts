/** Faults that leave every state as it should be, and show only in the events. */
import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { AUDIT, gameWith } from "./broken-game.ts";

const project = useProjects();

function emitting(top, body) {
  const game = gameWith({ top: `${top}\nfunction announce({ world, time, emit }) { ${body} }` });
  return project({ "game.ts": game.replace("after] }", "announce, after] }") });
}

test("an event that a rewind does not bring again is named by tick, system and type", () => {
  const game = emitting(
    "const greeted = new WeakSet();",
    'if (time.tick % 30 === 0 && !greeted.has(world)) { greeted.add(world); emit("hello", { to: "all" }); }',
  );
  const { code, out } = game.run(...AUDIT);
  expect(code).toBe(1);
  expect(out).toContain('the events differ at tick 30, in the system "announce", after a rewind');
  expect(out).toMatch(/expected +hello \{"to":"all"\}, from "announce"\n +got +no further event/);
});

test("an order of events that one run leaves for the next is a finding", () => {
  const game = emitting(
    "let runs = 0;",
    'if (time.tick === 9) for (const who of runs++ ? ["ann", "bob"] : ["bob", "ann"]) emit("in", who);',
  );
  expect(game.json(...AUDIT).results[0].findings.find(({ kind }) => kind === "mismatch")).toMatchObject({
    tick: 9,
    system: "announce",
    events: { expected: { type: "in", payload: "bob" }, actual: { type: "in", payload: "ann" } },
  });
});

test("sound events, from setup and from every tick, are no finding", () => {
  const game = emitting("", 'emit("tick", time.tick);');
  game.edit("game.ts", "setup({ world, rng }) {", 'setup({ emit }) { emit("born");');
  expect(game.json(...AUDIT)).toMatchObject({ code: 0, results: [{ findings: [] }] });
});
