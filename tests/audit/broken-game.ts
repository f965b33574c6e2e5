/** The source of a healthy game with slots for a fault. The system `suspect` first does anything at tick 30. */
export function gameWith({ top = "", setup = "", suspect = "1", extra = "" } = {}) {
  return `import { action, component, defineGame, every, field, resource } from "ticktape";
${top}
const Mark = component("Mark", { value: field.f64 });
const Clock = resource("Clock", { ticks: field.i32 });
function before({ world }) { world.resource(Clock).ticks++; }
function suspect({ world, rng, time }) {
  world.spawn(Mark({ value: ${suspect} }));
}
function after({ world }) { world.each([Mark], (mark) => { mark.value += 1; }); }
export default defineGame({
  id: "game", components: [Mark], resources: [Clock], actions: [action.button("fire")],
  setup({ world, rng }) { ${setup} },
  stages: { update: [before, every(30, suspect), after] },
  ${extra}
});
`;
}

export const AUDIT = ["audit", "--game", "game.ts", "--seeds", "1", "--ticks", "100"];

/** The source of a healthy game whose state is the external `Ball`. What `adapter` has replaces the healthy functions. */
export function externalGame({ top = "", adapter = "", push = "1", extra = "" } = {}) {
  return `${top}
import { defineGame, external } from "ticktape";
const healthy = { create: () => ({ x: 0, speed: 0 }), observe: ({ x }) => ({ x }), save: (ball) => ball, load: (saved) => saved };
const Ball = external("Ball", { ...healthy, ${adapter} });
function move({ world }) { const ball = world.external(Ball); ball.speed += ${push}; ball.x += ball.speed; }
export default defineGame({ id: "game", externals: [Ball], stages: { update: [move] }, ${extra} });
`;
}
