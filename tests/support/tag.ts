/** A small game for any number of players, in which every action leaves a mark and players get in each other's way. */
import { action, component, defineGame, field, resource } from "ticktape";

export const Move = action.axis("move");
export const Aim = action.pointer("aim");
export const Jump = action.button("jump");
export const Say = action.intent("say", { word: field.i32, text: field.string });
export const Away = action.away("away");
export const Runner = component("Runner", { seat: field.i32, x: field.f64, jumps: field.i32, aim: field.f64 });
export const Spark = component("Spark", { until: field.i32, seat: field.i32 });
export const Score = resource("Score", { tags: field.i32, words: field.i32 });

function run({ world, input, time, emit }) {
  world.each([Runner], (runner) => {
    const { seat } = runner;
    runner.x += input.axis(Move, seat);
    runner.aim = input.pointer(Aim, seat).x;
    if (input.pressed(Away, seat)) emit("left", { seat });
    if (input.released(Away, seat)) emit("came", { seat });
    for (const { word } of input.intents(Say, seat)) {
      world.resource(Score).words++;
      emit("said", { seat, word });
    }
    if (!input.pressed(Jump, seat)) return;
    runner.jumps++;
    world.spawn(Spark({ until: time.tick + 30, seat }));
    emit("jump", { seat });
  });
}

function touch({ world, rng, time }) {
  const places = [];
  world.each([Runner], ({ x }) => places.push(Math.round(x / 4)));
  if (new Set(places).size < places.length) world.resource(Score).tags += rng.int(1, 3);
  world.each([Spark], (spark, entity) => spark.until <= time.tick && world.despawn(entity));
}

function finish({ time, config, end }) {
  if (time.tick === config.ticks) end({ result: "win" });
}

/** `planted` runs as a system between the others. */
export function tagWith(planted = undefined, more = {}) {
  return defineGame({
    id: "tag",
    config: { players: field.int(1, 16).default(2), ticks: field.i32 },
    components: [Runner, Spark],
    resources: [Score],
    actions: [Move, Aim, Jump, Say, Away],
    setup({ world, config }) {
      for (let seat = 0; seat < config.players; seat++) world.spawn(Runner({ seat, x: seat * 8 }));
    },
    stages: { update: [run, ...(planted ? [planted] : []), touch, finish] },
    ...more,
  });
}

export default tagWith();
