import { expect, test } from "bun:test";
import { Presenter } from "../../src/pixi/host/picture/presenter.ts";
import { Spark } from "../support/tag.ts";
import { room } from "./room.ts";

const jump = (match) => {
  match.act({ type: "press", name: "jump" });
  match.act({ type: "release", name: "jump" });
};

/** What a renderer of the first client sees. */
function watched(sides = undefined) {
  const played = room(sides, { delayMs: 75 });
  const [a, b] = played.matches;
  const presenter = new Presenter(a.sim);
  const seen = { events: [], confirmed: [], made: [], jumps: 0 };
  presenter.follow([Spark], { create: ({ seat }) => seen.made.push(seat) });
  presenter.frame({ alpha: 1, delta: 0 });
  let aim = 0;
  /** The other player's aim moves all the time, so every frame has a rollback. */
  const run = (ms) =>
    played.network.run(ms, () => {
      b.act({ type: "pointer", name: "aim", x: ++aim, y: 0 });
      if (played.clients[0].isHidden) return;
      const frame = presenter.frame({ alpha: 1, delta: 0 });
      for (const list of ["events", "confirmed"])
        seen[list].push(...frame[list].map(({ type, payload }) => `${type} ${payload.seat}`));
      seen.jumps += Number(frame.jumped);
    });
  run(500);
  return { ...played, a, b, run, seen };
}

test("through rollbacks an event comes once at once, and once more when it is confirmed, and an entity keeps its object", () => {
  const { a, run, seen } = watched();
  const before = a.rollbacks;
  jump(a);
  run(34);
  expect(seen).toEqual({ events: ["jump 0"], confirmed: [], made: [0], jumps: 0 });
  run(400);
  expect(seen).toEqual({ events: ["jump 0"], confirmed: ["jump 0"], made: [0], jumps: 0 });
  expect(a.rollbacks - before).toBeGreaterThan(20);
});

test("an entity whose number a rollback gives to another gets a new object", () => {
  const { a, b, run, seen } = watched();
  jump(b);
  run(50);
  jump(a);
  run(400);
  expect(seen).toMatchObject({ events: ["jump 0", "jump 1"], confirmed: ["jump 1", "jump 0"], made: [0, 1, 0] });
});

test.each([18, 0])(
  "with a prediction of %d, what happened while a tab was hidden is not played on its return",
  (prediction) => {
    const { b, clients, run, seen } = watched([{ prediction }, {}]);
    clients[0].isHidden = true;
    jump(b);
    run(5000);
    clients[0].isHidden = false;
    clients[0].match.update();
    run(500);
    expect(seen).toMatchObject({ events: [], confirmed: [], jumps: 1 });
    jump(b);
    run(500);
    expect(seen).toMatchObject({ events: ["jump 1"], confirmed: ["jump 1"], jumps: 1 });
  },
);
