/** Compiled, never run: what a test may write with no cast, and what it may not. */
import { createTestWorld, scenario } from "ticktape/testing";
import game, { Boom, Chest, open, Purse } from "./chest.ts";

const world = createTestWorld(game, { seed: 1, config: { luck: 1 }, systems: [open] });
world.set("box", Chest, { key: "box" });
world.debug.gold() satisfies number;
world.get("box", Chest)?.gold satisfies number | undefined;
world.query([Chest])[0] satisfies [{ gold: number }, number];
world.stepUntil((now) => now.debug.gold() > 0) satisfies number;
// @ts-expect-error
world.set("box", Chest, { glod: 1 });
// @ts-expect-error
world.setResource(Purse, { gold: "1" });
// @ts-expect-error
world.dispatch("open", { chets: 1 });
// @ts-expect-error
world.debug.setGold("1");
// @ts-expect-error
createTestWorld(game, { seed: 1, config: { lack: 1 } });

scenario({ components: [Chest], actions: [Boom], systems: [open] }, (unit) => {
  unit.press("boom");
  // @ts-expect-error
  unit.press("bom");
});
