import { expect, spyOn, test } from "bun:test";
import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import { createSim, diffSnapshots } from "ticktape";
import { decodeSave, encodeSave } from "ticktape/replay";
import topple, { Ball, Cannon, Gem, RELOAD_TICKS } from "../../examples/topple/game.ts";
import win from "../../examples/topple/policies/win.ts";

function advance(sim) {
  for (const action of win(sim)) sim.act(action);
  sim.step();
  return sim.hash();
}

function fireAt(sim, x, y) {
  sim.setPointer("aim", x, y);
  sim.press("fire");
  sim.release("fire");
  sim.step();
}

test("the towers stand until they are hit, and five misses lose", () => {
  const sim = createSim(topple, { seed: 1 });
  for (let shot = 0; shot < 6; shot++) {
    fireAt(sim, 150, 260);
    sim.step(RELOAD_TICKS);
  }
  sim.step(400);
  expect(sim.outcome).toEqual({ result: "loss" });
  expect([sim.world.count(Gem), sim.world.count(Ball), sim.world.resource(Cannon).balls]).toEqual([3, 0, 0]);
  sim.dispose();
});

test("each body is observed with its entity, so the one that falls is the only one to go", () => {
  const sim = createSim(topple, { seed: 1 });
  let before = sim.snapshot();
  for (; sim.world.count(Gem) === 3; advance(sim)) before = sim.snapshot();
  const gone = diffSnapshots(before, sim.snapshot()).filter(({ actual }) => actual === undefined);
  expect(gone).toMatchObject([{ kind: "entity" }, { kind: "part", expected: { entity: gone[0].entity } }]);
  sim.dispose();
});

test("a save from any tick has the same future", () => {
  const sim = createSim(topple, { seed: 1 });
  const [saves, hashes] = [[], [sim.hash()]];
  while (!sim.outcome && sim.tick < 600) {
    saves.push(encodeSave(sim));
    hashes.push(advance(sim));
  }
  expect(sim.outcome).toEqual({ result: "win" });
  sim.dispose();

  saves.forEach((save, tick) => {
    const loaded = decodeSave(topple, save).value;
    // Playing every save to the end would take the square of the time.
    const expected = hashes.slice(tick, tick % 20 === 0 ? undefined : tick + 20);
    expect(expected.map((_, index) => (index === 0 ? loaded.hash() : advance(loaded)))).toEqual(expected);
    loaded.dispose();
  });
});

test("however often it goes back, a sim holds one Rapier world, and none once it is disposed of", () => {
  using made = spyOn(RAPIER.World, "restoreSnapshot");
  using freed = spyOn(RAPIER.World.prototype, "free");
  const sim = createSim(topple, { seed: 1 });
  const alive = () => 1 + made.mock.calls.length - freed.mock.calls.length;
  const checkpoint = sim.checkpoint();
  for (let round = 0; round < 50; round++) {
    sim.rewind(checkpoint);
    sim.step();
    for (const copy of [sim.fork(), decodeSave(topple, encodeSave(sim)).value]) {
      copy.step();
      copy.dispose();
    }
    expect(alive()).toBe(1);
  }
  expect(made.mock.calls.length).toBeGreaterThanOrEqual(150);
  sim.dispose();
  expect(alive()).toBe(0);
});
