/** A game whose state is all in an external. It counts its instances, and notes the most that were alive at once. */
import { action, defineGame, external } from "ticktape";

const Kick = action.button("kick");

export function marbles({ saves = false, inModule = false, alone = false, fall = 1, breaksAt, padding = 0 } = {}) {
  const count = { alive: 0, most: 0 };
  const shared = {};
  function make(state) {
    if (alone && count.alive > 0) throw new Error("only one instance at a time");
    count.most = Math.max(count.most, ++count.alive);
    return Object.assign(inModule ? shared : {}, state);
  }
  const Physics = external("Physics", {
    create: () => make({ bodies: [{ y: 0 }, { y: 10 }], kicks: 0 }),
    observe: ({ bodies, kicks }) => ({ bodies, kicks }),
    dispose: () => void count.alive--,
    ...(saves && {
      save: (state) => ({ ...state, padding: new Uint8Array(padding) }),
      load: ({ bodies, kicks }) => make({ bodies, kicks }),
    }),
  });
  function drop({ world, input, emit }) {
    const physics = world.external(Physics);
    if (input.pressed(Kick)) emit("kick", { kicks: ++physics.kicks });
    if (physics.kicks === breaksAt) throw new Error("kicked too often");
    physics.bodies[1].y += fall + physics.kicks;
  }
  const game = defineGame({
    id: "marbles",
    externals: [Physics],
    actions: [Kick],
    stages: { update: [drop] },
    bot: {
      legalActions: () => [[], [{ type: "press", name: "kick" }], [{ type: "release", name: "kick" }]],
      evaluate: ({ world }) => ({ margins: { kicks: world.external(Physics).kicks } }),
      weights: { kicks: 1 },
    },
  });
  return { game, count };
}
