/** A small game with one of everything that a test world can reach. */
import { action, type Context, clock, component, defineGame, field, resource } from "ticktape";

export const Chest = component("Chest", { gold: field.i32, weight: field.f64, key: field.entity });
export const Note = component("Note", { data: field.json<unknown>(null) });
export const Purse = resource("Purse", { gold: field.i32, owner: field.string });
export const Open = action.intent("open", { chest: field.entity });
export const Boom = action.button("boom");
export const Menu = clock("menu");

export function open({ world, input, emit, end }: Context): void {
  if (input.pressed(Boom)) throw new Error("the fuse was lit");
  for (const { chest } of input.intents(Open)) {
    world.resource(Purse).gold += world.get(chest, Chest)?.gold ?? 0;
    emit("opened", { chest });
  }
  if (world.resource(Purse).gold >= 100) end({ result: "win" });
}

export default defineGame({
  id: "chest",
  components: [Chest, Note],
  resources: [Purse],
  actions: [Open, Boom],
  clocks: [Menu],
  config: { luck: field.f64 },
  levels: {
    hall: { entities: [{ name: "box", components: { Chest: { gold: 10 } } }] },
    porch: ({ changeLevel, rng }) => changeLevel(rng.chance(1) ? "hall" : "porch"),
  },
  stages: { update: [open] },
  debug: {
    poses: {
      setGold({ world }, gold: number) {
        world.resource(Purse).gold = gold;
      },
    },
    readings: { gold: ({ world }) => world.resource(Purse).gold },
  },
});
