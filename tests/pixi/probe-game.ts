/** A game that reports the input it sees, and does as its intents say. */
import { action, component, defineGame, field } from "ticktape";

export const Position = component("Position", { x: field.f64, y: field.f64 });
const [Fire, Jump] = [action.button("fire"), action.button("jump")];
const [MoveX, MoveY] = [action.axis("x"), action.axis("y")];
const Aim = action.pointer("aim");
const Order = action.intent("order", { what: field.string });

function report({ input, emit }) {
  for (const player of [0, 1]) {
    const seen = {};
    for (const button of [Fire, Jump]) {
      const states = ["pressed", "held", "released"].filter((state) => input[state](button, player));
      if (states.length > 0) seen[button.name] = states.join(" ");
    }
    for (const axis of [MoveX, MoveY]) if (input.axis(axis, player)) seen[axis.name] = input.axis(axis, player);
    const { x, y } = input.pointer(Aim, player);
    if (x || y) seen.aim = [Math.round(x), Math.round(y)];
    const orders = input.intents(Order, player).map(({ what }) => what);
    if (orders.length > 0) seen.orders = orders;
    emit(`player ${player}`, seen);
  }
}

function obey({ input, world, changeLevel, emit }) {
  world.each([Position], (position) => {
    position.x += 10;
  });
  for (const { what } of input.intents(Order)) {
    if (what === "spawn") world.spawn(Position({ x: 0, y: 150 }));
    if (what === "clear") world.each([Position], (_, entity) => world.despawn(entity));
    if (what === "descend") changeLevel("cave");
    if (what === "shout") emit("<b>loud</b>");
    if (what === "crash") throw new Error("<i>the bridge</i> is out");
  }
}

export const game = defineGame({
  id: "probe",
  components: [Position],
  actions: [Fire, Jump, MoveX, MoveY, Aim, Order],
  levels: {
    field: ({ world }) => void world.spawn(Position({ x: 20, y: 100 })),
    cave: ({ world }) => void world.spawn(Position({ x: 50, y: 120 })),
  },
  stages: { update: [report, obey] },
  diagnostics: { things: ({ world }) => world.count([Position]), motto: () => "<img src=x>" },
});
