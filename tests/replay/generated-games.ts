/**
 * Games that are made from data, edits to them, and a slow judge of whether two play the same. The judge does not use the
 * engine's state: each game tells it what every entity holds, under names and labels that no edit changes.
 */
import * as fc from "fast-check";
import { component, createSim, defineGame, external, field, resource } from "ticktape";

export const TICKS = 24;
const COMPONENTS = 3;
const FIELDS = 2;
const NEVER = 99;
const LEVELS = ["play", "victory", "gameOver"];

const small = fc.integer({ min: 0, max: 2 });
const place = fc.tuple(fc.nat(COMPONENTS - 1), fc.nat(FIELDS - 1));
const rule = fc.record({
  does: fc.constantFrom("add", "copy", "pull", "score", "emit", "die", "shed", "gain", "stow", "spend"),
  to: place,
  from: place,
  amount: fc.integer({ min: 1, max: 3 }),
  period: fc.integer({ min: 1, max: 9 }),
});
const spawn = fc.record({
  tick: fc.constantFrom(0, 0, 0, 0, 3, 8, NEVER),
  tag: fc.constantFrom(undefined, 0, 1),
  components: fc.subarray([0, 1, 2], { minLength: 1 }),
  values: fc.array(small, { minLength: COMPONENTS * FIELDS, maxLength: COMPONENTS * FIELDS }),
  target: fc.nat(5),
});
export const design = fc.record({
  rules: fc.array(rule, { minLength: 1, maxLength: 6 }),
  spawns: fc.array(spawn, { minLength: 1, maxLength: 6 }),
  isNamed: fc.boolean(),
  level: fc.constantFrom(1, 2),
  flag: fc.constantFrom("won", "lost", undefined),
});

/** None of these changes how a game plays. A refactor is one or two of them. */
const edit = fc.oneof(
  fc.record({ renamedComponents: fc.subarray([0, 1, 2], { minLength: 1 }) }),
  fc.record({ renamedFields: fc.subarray([0, 1, 2, 3, 4, 5], { minLength: 1 }) }),
  fc.record({ renamedTags: fc.subarray([0, 1], { minLength: 1 }) }),
  fc.record({ renamedLevels: fc.subarray([1, 2], { minLength: 1 }) }),
  ...[
    "isScoreRenamed",
    "isItemRenamed",
    "isExternalRenamed",
    "isKeyRenamed",
    "isReversed",
    "hasParticles",
    "hasCounter",
    "hasGlow",
    "lacksDeadField",
  ].map((name) => fc.constant({ [name]: true })),
);
export const refactor = fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => Object.assign({}, ...edits));

/** Any of these may. */
export const change = fc.record({
  what: fc.constantFrom(
    "amount",
    "period",
    "from",
    "drop",
    "value",
    "swap",
    "target",
    "tick",
    "wake",
    "tag",
    "level",
    "flag",
  ),
  index: fc.nat(5),
  other: fc.nat(5),
});

export function changed(original, { what, index, other }) {
  const next = structuredClone(original);
  const { rules, spawns } = next;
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
  if (what === "wake") spawn.tick = spawn.tick === NEVER ? 8 : NEVER;
  if (what === "tag") spawn.tag = [undefined, 0, 1][other % 3];
  if (what === "level") next.level = 3 - next.level;
  if (what === "flag") next.flag = ["won", "lost", undefined][other % 3];
  return next;
}

/** `tell` gets each entity's label and what it holds, and each event, after every tick. */
export function build({ rules, spawns, isNamed, level, flag }, edit = {}, tell = undefined) {
  const { renamedComponents = [], renamedFields = [], renamedTags = [], renamedLevels = [] } = edit;
  const nameOf = (c, f) => (renamedFields.includes(c * FIELDS + f) ? `renamed${f * c}${f}` : `f${f * c}${f}`);
  const types = Array.from({ length: COMPONENTS }, (_, c) =>
    component(renamedComponents.includes(c) ? `Renamed${c}` : `C${c}`, {
      [nameOf(c, 0)]: field.i32,
      [nameOf(c, 1)]: field.i32,
      ...(edit.hasCounter && c === 0 && { counter: field.i32 }),
    }),
  );
  const tags = [0, 1].map((tag) => component(renamedTags.includes(tag) ? `Side${1 - tag}` : `Tag${tag}`));
  const levels = LEVELS.map((name, index) => (renamedLevels.includes(index) ? `stage${3 - index}` : name));
  const [item, key] = [edit.isItemRenamed ? "worth" : "gold", edit.isKeyRenamed ? "frames" : "steps"];
  const Link = component("Link", {
    target: field.entity,
    bag: field.list(field.record({ [item]: field.i32 })),
    ...(!edit.lacksDeadField && { dead: field.i32 }),
  });
  const Old = external(edit.isExternalRenamed ? "Legacy" : "Old", {
    create: () => ({ [key]: 0 }),
    observe: (state) => state,
  });
  const Glow = component("Glow");
  const Particle = component("Particle");
  const Score = resource(edit.isScoreRenamed ? "Points" : "Score", { total: field.i32 });
  // Every sim of the game fills it anew, and they run one after another.
  const labelled = new Map();
  const labelOf = (entity) => [...labelled].find(([, other]) => other === entity)?.[0];
  const read = (world, entity, [c, f]) => world.get(entity, types[c])?.[nameOf(c, f)];

  function bear(world, tick) {
    const due = [...spawns.entries()].filter(([, spawn]) => spawn.tick === tick);
    if (edit.hasParticles && tick % 4 === 0) world.spawn(Particle(), types[0]({ [nameOf(0, 0)]: tick }));
    for (const [label, { components, values, tag }] of edit.isReversed ? due.toReversed() : due) {
      const parts = components.map((c) =>
        types[c]({ [nameOf(c, 0)]: values[c * FIELDS], [nameOf(c, 1)]: values[c * FIELDS + 1] }),
      );
      if (tag !== undefined) parts.push(tags[tag]());
      if (edit.hasGlow && components.includes(1)) parts.push(Glow());
      labelled.set(label, world.spawn(Link(), ...parts));
      if (isNamed) world.setName(labelled.get(label), `e${label}`);
    }
    for (const [label, { target }] of due) world.get(labelled.get(label), Link).target = labelled.get(target) ?? 0;
  }

  function obey({ world, time, emit, changeLevel }) {
    for (const { does, to, from, amount, period } of rules) {
      if (time.tick % period !== 0) continue;
      // All reads come before all writes, so that the order of entities makes no difference.
      const inOrder = [...world.entities([Link])].sort((a, b) => labelOf(a) - labelOf(b));
      const reads = inOrder.map((entity) => {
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
        if (does === "stow" && world.has(entity)) world.get(entity, Link).bag.push({ [item]: value * amount });
        if (does === "spend" && value < amount) world.get(entity, Link).bag.pop();
        if (does === "emit") {
          emit("seen", { who: entity, value: value * amount });
          tell?.(time.tick, labelOf(entity), { event: value * amount });
        }
      }
    }
    if (edit.hasCounter) world.each([types[0]], (held) => void held.counter++);
    world.external(Old)[key]++;
    if (flag && time.tick === 10) world.external(Old)[flag] = true;
    if (time.tick === TICKS - 1) changeLevel(levels[level]);
    bear(world, time.tick);
    report(world, time.tick);
  }

  function report(world, tick) {
    if (!tell) return;
    tell(tick, "score", { total: world.resource(Score).total, flag, level });
    world.each([Link], ({ target, bag }, entity) => {
      const values = types.flatMap((_, c) => [0, 1].map((f) => read(world, entity, [c, f]) ?? null));
      const facts = {
        values,
        tags: tags.map((tag) => world.has(entity, tag)),
        bag: [...bag].map((held) => held[item]),
      };
      tell(tick, labelOf(entity), facts, world.has(target) ? labelOf(target) : undefined);
    });
  }

  return defineGame({
    id: "generated",
    components: [...types, ...tags, Link, ...(edit.hasParticles ? [Particle] : []), ...(edit.hasGlow ? [Glow] : [])],
    externals: [Old],
    levels: Object.fromEntries(levels.map((name) => [name, () => {}])),
    resources: [Score],
    setup({ world, time }) {
      labelled.clear();
      if (time.tick > 0) return;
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
    if (target !== undefined) targets.set(label, target);
  };
  createSim(build(design, {}, tell), { seed: 1 }).step(TICKS);
  const withoutEvents = (story = "") => story.replace(/\[\d+,\{"event":\d+\}\]/g, "");
  return [...stories].map(([label, story]) => `${story} ${withoutEvents(stories.get(targets.get(label)))}`).sort();
}
