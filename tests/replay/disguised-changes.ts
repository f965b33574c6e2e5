/** Pairs of games. `make(false)` is the code that recorded, and `make(true)` today's. Each has the verdict and the cause that it must get. */
import { component, defineGame, external, field, resource } from "ticktape";

const at = (tick, work) => ({
  update: [
    function act(context) {
      if (context.time.tick === tick) work(context);
    },
  ],
});
const game = (parts) => defineGame({ id: "pair", stages: {}, ...parts });
const Place = component("Place", { x: field.f64 });

function legacy(create, step, name = "Legacy") {
  const Legacy = external(name, { create, observe: (state) => state });
  const act = ({ world, time }) => step(world.external(Legacy), time.tick);
  return game({ externals: [Legacy], stages: { update: [act] } });
}

function twoPlayers(isNew, { fields = {}, born = () => ({}), names = [] } = {}) {
  const Player = component("Player", { gold: field.i32, ...fields });
  return game({
    components: [Player],
    setup({ world }) {
      for (const seat of [0, 1]) {
        const player = world.spawn(Player(born(seat)));
        if (names[seat]) world.setName(player, names[seat]);
      }
    },
    stages: at(20, ({ world }) => {
      world.get(world.entities([Player])[Number(isNew)], Player).gold = 500;
    }),
  });
}

function bossAt(tick, { name = "Boss", tags = [] } = {}) {
  const Boss = component(name, { hp: field.i32 });
  return game({
    components: [Boss, Place, ...tags],
    setup: ({ world }) => void world.spawn(Place()),
    stages: at(tick, ({ world }) => world.spawn(Boss({ hp: 9 }), Place(), ...tags.map((tag) => tag()))),
  });
}

function endingIn(index, endings) {
  const levels = Object.fromEntries(["play", ...endings].map((name) => [name, () => {}]));
  return game({ levels, stages: at(20, ({ changeLevel }) => changeLevel(endings[index])) });
}

/** `differs` is what the verdict must list, and `doubts` what it must say instead. `cause` is what two versions show. */
export const CHANGES = {
  "a declared boss now spawns": {
    make: (isNew) => bossAt(isNew ? 20 : 999),
    differs: "Boss.hp",
    cause: { tick: 20, system: "act", entity: 2 },
  },
  "it is renamed too": {
    make: (isNew) => bossAt(isNew ? 20 : 999, { name: isNew ? "Chief" : "Boss" }),
    doubts: "Boss.hp is gone and Chief.hp is new",
  },
  "it gets a new tag too": {
    make: (isNew) => bossAt(isNew ? 20 : 999, { tags: isNew ? [component("Shiny")] : [] }),
    doubts: "the recorded run had no Boss",
  },
  "the run goes to another level": {
    make: (isNew) => endingIn(Number(isNew), ["victory", "gameOver"]),
    differs: 'level "gameOver"',
    cause: { tick: 20, path: "level" },
  },
  "both levels are renamed too": {
    make: (isNew) => endingIn(Number(isNew), isNew ? ["won", "lost"] : ["victory", "gameOver"]),
    doubts: 'level "victory" may have become level "lost"',
  },
  "a score moves to an entity, and counts otherwise": {
    make(isNew) {
      const Score = (isNew ? component : resource)(isNew ? "Board" : "Score", { points: field.i32 });
      const count = ({ world }) => {
        (isNew ? world.get(1, Score) : world.resource(Score)).points += isNew ? 1 : 10;
      };
      const setup = ({ world }) => void (isNew && world.spawn(Score()));
      return game({ [isNew ? "components" : "resources"]: [Score], setup, stages: at(20, count) });
    },
    doubts: "Score.points is gone and Board.points is new",
  },
  "gold goes to the other player": {
    make: (isNew) => twoPlayers(isNew, { fields: { seat: field.i32 }, born: (seat) => ({ seat }) }),
    differs: "Player.gold",
    cause: { tick: 20, system: "act", entity: 1, path: "Player.gold" },
  },
  "the players differ only in their order": { make: (isNew) => twoPlayers(isNew), differs: "Player.gold" },
  "the players differ only in their names": {
    make: (isNew) => twoPlayers(isNew, { names: ["ann", "bob"] }),
    differs: "Player.gold",
  },
  "a dead field is removed too": {
    make: (isNew) => twoPlayers(isNew, { fields: isNew ? {} : { unused: field.i32 } }),
    doubts: "Player.unused is gone, and entities",
    cause: { tick: 20, system: "act", entity: 1, path: "Player.gold" },
  },
  "the other team's flag is captured": {
    make(isNew) {
      const [Team, Flag] = [component("Team", { seat: field.i32 }), component("Flag", { owner: field.entity })];
      const Match = resource("Match", { captured: field.entity });
      return game({
        components: [Team, Flag],
        resources: [Match],
        setup({ world }) {
          for (const seat of [0, 1]) world.spawn(Flag({ owner: world.spawn(Team({ seat })) }));
        },
        stages: at(20, ({ world }) => {
          world.resource(Match).captured = world.entities([Flag])[Number(isNew)];
        }),
      });
    },
    differs: "Match.captured",
    cause: { tick: 20, system: "act", path: "Match.captured" },
  },
  "an external sets lost where it set won": {
    make: (isNew) =>
      legacy(
        () => ({}),
        (state, tick) => {
          if (tick === 20) state[isNew ? "lost" : "won"] = true;
        },
      ),
    doubts: "Legacy.lost stands where Legacy.won did",
    cause: { tick: 20, system: "act", path: "Legacy.lost" },
  },
  "an external gains a key that keeps changing": {
    make: (isNew) =>
      legacy(
        () => ({}),
        (state, tick) => {
          if (isNew && tick >= 20) state.bossHp = tick;
        },
      ),
    doubts: "Legacy.bossHp is new",
    cause: { tick: 20, system: "act", path: "Legacy.bossHp" },
  },
  "an external no longer sets a key": {
    make: (isNew) =>
      legacy(
        () => (isNew ? {} : { hard: true }),
        () => {},
      ),
    doubts: "Legacy.hard is gone",
  },
  "two fields swap their values as their component is renamed": {
    make(isNew) {
      const Spot = component(isNew ? "Position" : "Spot", { x: field.f64, y: field.f64 });
      const move = ({ world }) => void Object.assign(world.get(1, Spot), isNew ? { y: 5 } : { x: 5 });
      return game({ components: [Spot], setup: ({ world }) => void world.spawn(Spot()), stages: at(20, move) });
    },
    doubts: "is gone and Position.",
    cause: { tick: 20, system: "act", entity: 1, path: "Position.x" },
  },
  "a constant is renamed and now changes, beside a new constant": {
    make(isNew) {
      const Body = component("Body", isNew ? { life: field.i32, spare: field.i32 } : { hp: field.i32 });
      const hurt = ({ world }) => void (isNew && world.get(1, Body).life--);
      return game({ components: [Body], setup: ({ world }) => void world.spawn(Body()), stages: at(20, hurt) });
    },
    doubts: "Body.hp may have become Body.spare, or Body.life with a change",
  },
  "two tags are renamed, and the unused one is now used": {
    make(isNew) {
      const tags = (isNew ? ["Home", "Away"] : ["Red", "Blue"]).map((name) => component(name));
      return game({ components: tags, setup: ({ world }) => void world.spawn(tags[Number(isNew)]()) });
    },
    doubts: "Away may be Red, or Blue with a change",
  },
  "an entity with no component is despawned later": {
    make: (isNew) =>
      game({ setup: ({ world }) => void world.spawn(), stages: at(isNew ? 21 : 20, ({ world }) => world.despawn(1)) }),
    differs: "",
    kind: "spawns",
    cause: { tick: 20 },
  },
  "a key leaves a map later": {
    make(isNew) {
      const Shop = resource("Shop", { prices: field.map(field.string, field.i32) });
      return game({
        resources: [Shop],
        setup: ({ world }) => void world.resource(Shop).prices.set("rope", 3),
        stages: at(isNew ? 21 : 20, ({ world }) => world.resource(Shop).prices.delete("rope")),
      });
    },
    differs: "Shop.prices",
    cause: { tick: 20, system: "act", path: "Shop.prices.rope" },
  },
  "two events of a tick swap places as a field is renamed": {
    make(isNew) {
      const Race = resource("Race", { [isNew ? "laps" : "rounds"]: field.i32 });
      const finish = ({ emit }) => {
        for (const who of isNew ? ["bob", "ann"] : ["ann", "bob"]) emit("finished", who);
      };
      return game({ resources: [Race], stages: at(20, finish) });
    },
    differs: "finished",
  },
};

function twoTags(names, isReversed) {
  const tags = names.map((name) => component(name));
  return game({
    components: [...tags, Place],
    setup({ world }) {
      for (const side of isReversed ? [1, 0] : [0, 1]) world.spawn(tags[side](), Place({ x: side }));
    },
    stages: at(20, ({ world }) => world.each([Place], (place) => void place.x++)),
  });
}

const counting = (keys, name) =>
  legacy(
    () => ({ title: "fixed", ...Object.fromEntries(keys.map((key) => [key, 0])) }),
    (state) => {
      for (const [index, key] of keys.entries()) state[key] += index + 1;
    },
    name,
  );

/** Each with the renames that the verdict must list. */
export const REFACTORS = {
  "two tags": [(isNew) => twoTags(isNew ? ["Home", "Away"] : ["Red", "Blue"]), { Blue: "Away", Red: "Home" }],
  "two tags, in the other order of the alphabet": [
    (isNew) => twoTags(isNew ? ["Home", "Visitor"] : ["Red", "Blue"]),
    { Blue: "Visitor", Red: "Home" },
  ],
  "two tags, with their spawns reordered": [
    (isNew) => twoTags(isNew ? ["Home", "Visitor"] : ["Red", "Blue"], isNew),
    { Blue: "Visitor", Red: "Home" },
  ],
  "two levels": [
    (isNew) => endingIn(0, isNew ? ["won", "lost"] : ["victory", "gameOver"]),
    { 'level "gameOver"': 'level "lost"', 'level "victory"': 'level "won"' },
  ],
  "an external's counter": [(isNew) => counting([isNew ? "frames" : "steps"]), { "Legacy.steps": "Legacy.frames" }],
  "an external's new counter": [(isNew) => counting(isNew ? ["steps", "frames"] : ["steps"]), {}],
  "an external": [
    (isNew) => counting(["steps"], isNew ? "Engine" : "Legacy"),
    { "Legacy.steps": "Engine.steps", "Legacy.title": "Engine.title" },
  ],
};
