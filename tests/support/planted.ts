/** A game in which each test plants its bug. */
export function planted(body, extra = "") {
  return `import { action, component, defineGame, field, resource } from "ticktape";
const [A, B, C, Noise] = ["a", "b", "c", "noise"].map((name) => action.button(name));
const Move = action.axis("move");
const Use = action.intent("use", { target: field.entity, item: field.string, count: field.i32 });
const Door = component("Door", { key: field.string });
const S = resource("S", { step: field.i32, x: field.f64 });
function play({ world, input, time, level }) {
  const s = world.resource(S);
  ${body}
}
export default defineGame({
  id: "../bug", components: [Door], resources: [S], actions: [A, B, C, Noise, Move, Use],
  setup({ world }) {
    for (let i = 0; i < 500; i++) world.despawn(world.spawn());
    for (const key of ["brass-key", "iron-key"]) world.spawn(Door({ key }));
  },
  stages: { update: [play] },
  ${extra}
});`;
}

export const THREE_STEPS = `
  if (s.step === 2 && input.pressed(C)) s.step = 3;
  if (s.step === 1 && input.pressed(B)) s.step = 2;
  if (s.step === 0 && input.pressed(A)) s.step = 1;`;
export const GAME = ["--game", "game.ts"];
