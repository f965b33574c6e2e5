/**
 * Games that are made from data, edits to them, and a slow judge of whether two play the same. The judge does not use the
 * engine's state: each game tells it what every entity holds, under names and labels that no edit changes.
 */
import * as fc from "fast-check";
import { component, createSim, defineGame, field, resource } from "ticktape";

export const TICKS = 24;
const COMPONENTS = 3;
const FIELDS = 2;

const small = fc.integer({ min: 0, max: 2 });
const place = fc.tuple(fc.nat(COMPONENTS - 1), fc.nat(FIELDS - 1));
const rule = fc.record({
  does: fc.constantFrom("add", "copy", "pull", "score", "emit", "die", "shed", "gain"),
  to: place,
  from: place,
  amount: fc.integer({ min: 1, max: 3 }),
  period: fc.integer({ min: 1, max: 9 }),
});
const spawn = fc.record({
  tick: fc.constantFrom(0, 0, 0, 3, 8),
  components: fc.subarray([0, 1, 2], { minLength: 1 }),
  values: fc.array(small, { minLength: COMPONENTS * FIELDS, maxLength: COMPONENTS * FIELDS }),
  target: fc.nat(5),
});
export const design = fc.record({
  rules: fc.array(rule, { minLength: 1, maxLength: 6 }),
  spawns: fc.array(spawn, { minLength: 1, maxLength: 6 }),
});

/** None of these changes how a game plays. */
export const refactor = fc.record({
  renamedComponents: fc.subarray([0, 1, 2]),
  renamedFields: fc.subarray([0, 1, 2, 3, 4, 5]),
  isScoreRenamed: fc.boolean(),
  isReversed: fc.boolean(),
  hasParticles: fc.boolean(),
  hasCounter: fc.boolean(),
});

/** Any of these may. */
export const change = fc.record({
  what: fc.constantFrom("amount", "period", "from", "drop", "value", "swap", "target", "tick"),
  index: fc.nat(5),
  other: fc.nat(5),
});

export function changed(original, { what, index, other }) {
  const { rules, spawns } = structuredClone(original);
  const [rule, spawn, second] = [
    rules[index % rules.length],
    spawns[index % spawns.length],
    spawns[other % spawns.length],
  ];
  if (what === "amount" || what === "period") rule[what]++;
  if (what === "from") rule.from = [other % COMPONENTS, other % FIELDS];
  if (what === "drop") rules.splice(index % rules.length, 1);
  if (what === "value") spawn.values[other]++;
  if (what === "swap") [spawn.values[index], second.values[index]] = [second.values[index], spawn.values[index]];
  if (what === "target") spawn.target = other;
  if (what === "tick") spawn.tick++;
  return { rules, spawns };
}

/** `tell` gets each entity's label and what it holds, and each event, after every tick. */
export function build({ rules, spawns }, edit = {}, tell = () => {}) {
  const { renamedComponents = [], renamedFields = [] } = edit;
  const nameOf = (c, f) => (renamedFields.includes(c * FIELDS + f) ? `renamed${f}` : `f${f}`);
  const types = Array.from({ length: COMPONENTS }, (_, c) =>
    component(renamedComponents.includes(c) ? `Renamed${c}` : `C${c}`, {
      [nameOf(c, 0)]: field.i32,
      [nameOf(c, 1)]: field.i32,
      ...(edit.hasCounter && c === 0 && { counter: field.i32 }),
    }),
  );
  const Link = component("Link", { target: field.entity });
  const Particle = component("Particle");
  const Score = resource(edit.isScoreRenamed ? "Points" : "Score", { total: field.i32 });
  const labelOf = (world, entity) => world.nameOf(entity) ?? null;
  const read = (world, entity, [c, f]) => world.get(entity, types[c])?.[nameOf(c, f)];

  function bear(world, tick) {
    const due = [...spawns.entries()].filter(([, spawn]) => spawn.tick === tick);
    if (edit.hasParticles && tick % 4 === 0) world.spawn(Particle(), types[0]({ [nameOf(0, 0)]: tick }));
    for (const [label, { components, values }] of edit.isReversed ? due.toReversed() : due) {
      const parts = components.map((c) =>
        types[c]({ [nameOf(c, 0)]: values[c * FIELDS], [nameOf(c, 1)]: values[c * FIELDS + 1] }),
      );
      world.setName(world.spawn(Link(), ...parts), `e${label}`);
    }
    for (const [label, { target }] of due) world.get(world.named(`e${label}`), Link).target = world.named(`e${target}`);
  }

  function obey({ world, time, emit }) {
    for (const { does, to, from, amount, period } of rules) {
      if (time.tick % period !== 0) continue;
      // All reads come before all writes, so that the order of entities makes no difference.
      const reads = world.entities([Link]).map((entity) => {
        const source = does === "pull" ? world.get(entity, Link).target : entity;
        return [entity, world.has(source) ? read(world, source, from) : undefined];
      });
      for (const [entity, value] of reads) {
        const [held, key] = [world.get(entity, types[to[0]]), nameOf(...to)];
        if (value === undefined) continue;
        if (does === "add" && held) held[key] = (held[key] + amount) % 50;
        if ((does === "copy" || does === "pull") && held) held[key] = (held[key] + value * amount) % 50;
        if (does === "score") world.resource(Score).total += value * amount;
        if (does === "die" && value > amount + 1) world.despawn(entity);
        if (does === "shed" && value >= amount) world.remove(entity, types[to[0]]);
        if (does === "gain" && !held) world.add(entity, types[to[0]]({ [key]: amount }));
        if (does === "emit") {
          emit("seen", { who: entity, value: value * amount });
          tell(time.tick, labelOf(world, entity), { event: value * amount });
        }
      }
    }
    if (edit.hasCounter) world.each([types[0]], (held) => void held.counter++);
    bear(world, time.tick);
    report(world, time.tick);
  }

  function report(world, tick) {
    tell(tick, "score", { total: world.resource(Score).total });
    world.each([Link], ({ target }, entity) => {
      const values = types.flatMap((_, c) => [0, 1].map((f) => read(world, entity, [c, f]) ?? null));
      tell(tick, labelOf(world, entity), { values }, world.has(target) ? labelOf(world, target) : null);
    });
  }

  return defineGame({
    id: "generated",
    components: [...types, Link, ...(edit.hasParticles ? [Particle] : [])],
    resources: [Score],
    setup({ world }) {
      bear(world, 0);
      report(world, 0);
    },
    stages: { update: [obey] },
  });
}

/** What happened to each entity, with what happened to its target. Two entities with one story are interchangeable. */
export function storyOf(design) {
  const [stories, targets] = [new Map(), new Map()];
  const tell = (tick, label, facts, target) => {
    stories.set(label, `${stories.get(label) ?? ""}${JSON.stringify([tick, facts])}`);
    if (target) targets.set(label, target);
  };
  createSim(build(design, {}, tell), { seed: 1 }).step(TICKS);
  const withoutEvents = (story = "") => story.replace(/\[\d+,\{"event":\d+\}\]/g, "");
  return [...stories].map(([label, story]) => `${story} ${withoutEvents(stories.get(targets.get(label)))}`).sort();
}
