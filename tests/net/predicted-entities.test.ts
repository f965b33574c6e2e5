import { expect, test } from "bun:test";
import { action, component, defineGame, field, resource } from "ticktape";
import { verifyReplay } from "ticktape/replay";
import { createRng } from "../../src/core/internal.ts";
import { room } from "./room.ts";

/** A tower says nothing of whose it is. Only the ledger knows, so that no match can be made by it. */
const Tower = component("Tower", { roll: field.i32 });
const Guard = component("Guard", { owner: field.i32, x: field.f64 });
const Ledger = resource("Ledger", {
  sites: field.map(field.entity, field.i32),
  due: field.list(field.record({ owner: field.i32, tick: field.i32 })),
});
const Build = action.intent("build", { site: field.i32, isRolled: field.bool });
const Hire = action.intent("hire");
const Point = action.intent("point", { at: field.entity, tag: field.i32 });
const Plan = action.intent("plan", {
  squads: field.list(field.record({ leader: field.entity })),
  ranks: field.map(field.entity, field.entity),
  board: field.grid(field.entity, 2, 1),
});
const Sell = action.button("sell");
const Move = action.axis("move");

function obey({ world, input, rng, time, emit }) {
  const { sites, due } = world.resource(Ledger);
  for (const player of [0, 1]) {
    for (const { site, isRolled } of input.intents(Build, player)) {
      if ([...sites.values()].includes(site)) continue;
      sites.set(world.spawn(Tower({ roll: isRolled ? rng.int(1, 1000) : 0 })), site);
    }
    for (const _ of input.intents(Hire, player)) due.push({ owner: player, tick: time.tick + 2 });
    for (const { at, tag } of input.intents(Point, player))
      emit("pointed", { tag, site: sites.get(at) ?? null, owner: world.get(at, Guard)?.owner ?? null });
    if (input.pressed(Sell, player)) emit("sold");
  }
}

function muster({ world, time, rng }) {
  for (const { owner, tick } of world.resource(Ledger).due)
    if (tick === time.tick) world.spawn(Guard({ owner, x: rng.next() }));
}

const game = defineGame({
  id: "towers",
  components: [Tower, Guard],
  resources: [Ledger],
  actions: [Build, Hire, Point, Plan, Sell, Move],
  stages: { update: [obey, muster] },
});

function begin(options = {}, conditions = { delayMs: 100 }) {
  const { network, clients, matches } = room(Array(2).fill({ game, ...options }), conditions);
  const [a, b] = matches;
  /** Runs until `b` shows a tower there. */
  function see(site) {
    network.runUntil(() => towerAt(b.sim, site) !== undefined);
    return towerAt(b.sim, site);
  }
  function pointed() {
    network.settle();
    expect([a.desync, a.error, b.error]).toEqual([null, null, null]);
    return a.confirmed.events("pointed").map(({ payload }) => payload);
  }
  return { network, clients, a, b, see, pointed };
}

const give = (match, name, payload) => match.act({ type: "intent", name, payload });
const towerAt = ({ world }, site) => [...world.resource(Ledger).sites].find(([, at]) => at === site)?.[0];

test.each([
  ["two ticks sooner", 34, {}, false],
  ["in the same tick", 0, {}, false],
  ["and takes its random number", 0, {}, true],
  ["with an input delay", 34, { inputDelay: 3 }, false],
])("an intent reaches the tower that was seen, if another player builds %s", (_, gapMs, options, isRolled) => {
  const { network, a, b, see, pointed } = begin(options);
  give(a, "build", { site: 1, isRolled });
  network.run(gapMs);
  give(b, "build", { site: 2, isRolled });
  expect(see(2)).toBe(1);
  give(b, "point", { at: 1 });
  expect(pointed()).toMatchObject([{ site: 2 }]);
  expect(b.replay().actions.at(-1)).toMatchObject({ name: "point", player: 1, payload: { at: 2, tag: 0 } });
  expect(verifyReplay(game, b.replay()).ok).toBe(true);
});

test.each([0, 34])("it reaches none if another player has taken the site, %d ms sooner", (gapMs) => {
  const { network, a, b, see, pointed } = begin();
  give(a, "build", { site: 1 });
  network.run(gapMs);
  give(b, "build", { site: 1 });
  give(b, "point", { at: see(1) });
  give(b, "point", { tag: 7 });
  expect(pointed()).toMatchObject([{ tag: 7 }]);
});

test("it reaches none of another player's if the rules read all the orders before they obey any", () => {
  function gather({ world, input, emit }) {
    const orders = [0, 1].flatMap((owner) => input.intents(Hire, owner).map(() => owner));
    if (orders.length > 0) world.spawn(Guard({ owner: orders[0] }));
    for (const { at } of input.intents(Point, 1)) emit("pointed", at);
  }
  const rules = defineGame({ id: "first", components: [Guard], actions: [Hire, Point], stages: { update: [gather] } });
  const { network, a, b, pointed } = begin({ game: rules });
  for (const match of [a, b]) give(match, "hire");
  network.runUntil(() => b.sim.world.has(1));
  give(b, "point", { at: 1 });
  expect([pointed(), a.confirmed.world.count()]).toEqual([[], 1]);
});

test("entities are followed at any depth, and one that never came to be is 0 among the others", () => {
  const { a, b, see, pointed } = begin();
  for (const site of [1, 2]) give(a, "build", { site });
  give(b, "build", { site: 1 });
  const lost = see(1);
  give(b, "build", { site: 3 });
  const kept = see(3);
  const plan = (one, other) => ({ squads: [{ leader: one }, { leader: other }], ranks: { [other]: other } });
  give(b, "plan", { ...plan(lost, kept), board: [[kept, lost]] });
  pointed();
  const wanted = Plan.shape.complete({ ...plan(0, 3), board: [[3, 0]] });
  expect([kept, a.replay().actions.at(-1).payload]).toEqual([2, wanted]);
});

test("a tower is followed through the rollbacks before and after the intent", () => {
  const { network, a, b, see, pointed } = begin();
  give(a, "build", { site: 1 });
  network.run(100);
  give(a, "build", { site: 2 });
  network.run(50);
  give(b, "build", { site: 3 });
  give(b, "point", { at: see(3) });
  network.runUntil(() => towerAt(b.sim, 3) === 2);
  give(b, "point", { at: 2 });
  expect(pointed()).toMatchObject([{ site: 3 }, { site: 3 }]);
  expect(towerAt(b.sim, 3)).toBe(3);
});

test.each(["drop", "stall"])("equal towers keep their order when a %s puts them into one frame", (fault) => {
  const { network, clients, a, b, see, pointed } = begin();
  for (const site of [1, 2, 3]) {
    give(b, "build", { site });
    if (site === 1 && fault === "stall") clients[1].stall(1500);
    see(site);
  }
  for (const site of [2, 3, 1]) give(b, "point", { at: towerAt(b.sim, site) });
  if (fault === "drop") clients[1].drop(1500);
  network.run(300);
  give(a, "build", { site: 4 });
  expect(pointed()).toMatchObject([{ site: 2 }, { site: 3 }, { site: 1 }]);
  expect(towerAt(b.sim, 4)).toBe(1);
});

test.each([0, 500])("what a later system spawns is known by what it holds, with its cause %d ms late", (lateMs) => {
  const { network, clients, a, b, pointed } = begin();
  clients[1].stall(lateMs);
  for (const match of [a, b]) give(match, "hire");
  network.runUntil(() => b.sim.world.has(1));
  give(b, "point", { at: 1 });
  expect(pointed()).toMatchObject([{ owner: 1 }]);
  expect(b.sim.world.get(1, Guard).owner).toBe(0);
});

test("a button keeps its place behind an intent that waits, and an axis goes ahead", () => {
  const { a, b, see, pointed } = begin();
  give(b, "build", { site: 1 });
  give(b, "point", { at: see(1) });
  b.act({ type: "press", name: "sell" });
  b.act({ type: "axis", name: "move", value: 1 });
  pointed();
  expect(a.replay().actions.map(({ name }) => name)).toEqual(["build", "move", "point", "sell"]);
});

test("an intent that names a confirmed entity does not wait", () => {
  const { network, b, pointed } = begin();
  give(b, "build", { site: 1 });
  pointed();
  network.run(1000);
  give(b, "point", { at: 1 });
  network.run(50);
  expect(b.sim.events("pointed")).toHaveLength(1);
});

test.each([1, 2, 3, 4, 5, 6])("on bad lines, every intent reaches the tower that was seen (seed %d)", (seed) => {
  const conditions = { seed, delayMs: 60, jitterMs: 60, stallsPerMinute: 10, dropsPerMinute: 10 };
  const { network, a, b, pointed } = begin({ inputDelay: seed % 3 }, conditions);
  const rng = createRng(seed);
  let [site, count] = [0, 0];
  network.run(8000, () => {
    for (const match of [a, b]) {
      match.act({ type: "axis", name: "move", value: rng.next() });
      if (rng.next() < 0.2) give(match, "build", { site: ++site, isRolled: seed > 3 });
      const newest = [...match.sim.world.resource(Ledger).sites].at(-1);
      if (!newest || rng.next() > 0.05) continue;
      give(match, "point", { at: newest[0], tag: newest[1] });
      count++;
    }
  });
  const all = pointed();
  expect(all.filter(({ site, tag }) => site !== tag)).toEqual([]);
  expect(all).toHaveLength(count);
});
