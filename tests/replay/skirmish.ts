/** A small fight, with a knob for each kind of edit that a month of development brings. */
import { action, component, createSim, defineGame, field, resource } from "ticktape";
import { makeFixture, record } from "ticktape/replay";
import { throughFile } from "./probe.ts";

export function skirmish(edit = {}) {
  const { hp = "hp", health = "Health", team = "Team", damage = 2, speed = 1, winAt = 90, crashPast } = edit;
  const Position = component("Position", { x: field.f64 });
  const Health = component(health, {
    [hp]: field.i32,
    ...(!edit.withoutScars && { scars: field.i32 }),
    ...(!edit.withoutArmour && { armour: field.i32 }),
    ...(edit.withAge && { age: field.i32 }),
  });
  const Foe = component("Foe", { target: field.entity });
  const Spark = component("Spark", { life: field.i32 });
  const Glow = component("Glow", { size: field.f64 });
  const Team = resource(team, { score: field.i32 });
  const Stats = resource("Stats", { ticks: field.i32 });
  const Heal = action.intent("heal", { who: field.entity });

  function setup({ world }) {
    if (edit.particleFirst)
      world.spawn(Position({ x: 5 }), ...(edit.particleFirst === "bare" ? [] : [Spark({ life: 9 })]));
    const hero = () =>
      world.spawn(Position({ x: 0 }), Health({ [hp]: 50 }), ...(edit.withGlow ? [Glow({ size: 2 })] : []));
    const foes = () =>
      (edit.foes ?? [30, 40]).map((health, index) =>
        world.spawn(Position({ x: 10 + (edit.swapped ? 1 - index : index) * 5 }), Health({ [hp]: health }), Foe()),
      );
    const [late, first] = [edit.foesFirst ? foes() : [], hero()];
    for (const foe of edit.foesFirst ? late : foes()) world.get(foe, Foe).target = first;
    if (edit.named) world.setName(first, "hero");
  }

  function fight({ world, input, time, emit, end }) {
    for (const { who } of input.intents(Heal)) world.get(who, Health)[hp] += 7;
    world.each([Position, Foe], (position, foe, entity) => {
      position.x += speed;
      if (position.x > crashPast) throw new Error("off the map");
      if (time.tick % 20 !== 0) return;
      const victim = world.get(foe.target, Health);
      victim[hp] -= damage;
      if (!edit.withoutScars) victim.scars++;
      if (!edit.silent) emit("hit", { by: edit.blameVictim ? foe.target : entity, loud: edit.loud ?? 1 });
    });
    if (time.tick === 45) world.resource(Team).score += edit.points ?? 1;
    if (time.tick === 50 && edit.cheer) emit("cheer");
    if (time.tick === winAt) end({ result: "win" });
  }

  function extras({ world, time }) {
    if (edit.withStats) world.resource(Stats).ticks++;
    if (edit.withAge) world.each([Health], (health) => void health.age++);
    if (edit.sparks && time.tick % 7 === 0) world.spawn(Position({ x: time.tick }), Spark({ life: 3 }));
    if (edit.sparks) world.each([Spark], (spark, entity) => void (--spark.life === 0 && world.despawn(entity)));
  }

  return defineGame({
    id: "skirmish",
    config: edit.withVolume ? { volume: field.f64.default(1) } : {},
    components: [
      Position,
      Health,
      Foe,
      ...(edit.sparks || edit.particleFirst ? [Spark] : []),
      ...(edit.withGlow ? [Glow] : []),
    ],
    resources: [Team, ...(edit.withStats ? [Stats] : [])],
    actions: [Heal],
    setup,
    stages: { update: [fight, extras] },
    debug: {
      poses: {
        bless({ world }, amount, who) {
          world.get(who, Health)[hp] += amount;
        },
      },
    },
  });
}

export function fixtureOf(game, play = (sim) => sim.step(200)) {
  const sim = createSim(game, { seed: 7 });
  const recorder = record(sim);
  try {
    play(sim);
  } catch (error) {
    if (error.message.includes("off the map") === false) throw error;
  }
  return throughFile(makeFixture(game, recorder.finish()));
}
