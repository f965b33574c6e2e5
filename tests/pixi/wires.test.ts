import { expect, test } from "bun:test";
import { action, createSim, defineGame, field } from "../../src/core/index.ts";
import { createDevices } from "../../src/pixi/host/input/devices.ts";

const actions = [
  action.button("fire"),
  action.axis("x"),
  action.pointer("aim"),
  action.intent("buy", { n: field.i32 }),
];
const sim = createSim(defineGame({ id: "wired", actions, stages: {} }), { seed: 1 });

test.each([
  [{ fier: ["Space"] }, 'bindings: unknown action "fier"; use one of: aim, buy, fire, x'],
  [{ fire: "Space" }, "bindings.fire must be an array"],
  [{ fire: ["Space", "w"] }, /bindings\.fire\[1\] must be a KeyboardEvent.code such as "KeyW".*got "w"/],
  [{ fire: ["Pad17"] }, 'got "Pad17"'],
  [{ x: ["KeyA", "KeyD"] }, "bindings.x[0] must be a pair"],
  [{ x: [["KeyA", "Stick0"]] }, "bindings.x[0][1] must be"],
  [{ aim: ["Mouse0"] }, 'bindings.aim[0] must be "Mouse"'],
  [{ buy: ["Enter"] }, '{ on: "Enter" }'],
  [{ buy: [{ on: "Enter", payload: { n: 0.5 } }] }, /bindings\.buy\[0\]\.payload: .*0\.5/],
  [[{}, { fire: [3] }], "bindings[1].fire[0]"],
])("the bindings %j are refused by place, and the old ones stay", (bindings, message) => {
  const devices = createDevices(sim, { fire: ["Space"] });
  expect(() => devices.rebind(bindings)).toThrow(message);
  expect(devices.bindings).toEqual([{ fire: ["Space"] }]);
});

test.each([1, -0.1, Number.NaN, "0.2"])("a dead zone of %p is refused", (deadZone) => {
  expect(() => createDevices(sim, {}, deadZone)).toThrow("deadZone must be a number from 0 to below 1");
});
