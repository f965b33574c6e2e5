/** A small game in which every kind of input leaves a lasting mark, with knobs that break it in known ways. */
import { action, component, createSim, defineGame, every, field, resource } from "ticktape";
import { decodeReplay, encodeReplay, record } from "ticktape/replay";

export const Body = component("Body", { x: field.f64 });
export const Seen = resource("Seen", {
  presses: field.i32,
  held: field.i32,
  sum: field.f64,
  last: field.json(null),
  blip: field.i32,
});
const Fire = action.button("fire");
const MoveX = action.axis("moveX");
const MoveY = action.axis("moveY");
const Aim = action.pointer("aim");
const Use = action.intent("use", { slot: field.i32, note: field.json(null) });

export function probe({ speed = 1, blip = [], crashAt = -1, winAt = -1, ...overrides } = {}) {
  function read({ world, input }) {
    const seen = world.resource(Seen);
    for (const player of [0, 1]) {
      if (input.pressed(Fire, player)) seen.presses++;
      if (input.held(Fire, player)) seen.held++;
      seen.sum +=
        (input.axis(MoveX, player) + input.axis(MoveY, player) * 3 + input.pointer(Aim, player).x) * (player + 1);
      for (const payload of input.intents(Use, player)) seen.last = payload;
    }
  }
  function move({ world, time, end }) {
    if (time.tick === crashAt) throw new Error("boom");
    if (time.tick === winAt) end({ result: "win" });
    world.resource(Seen).blip = blip.includes(time.tick) ? 1 : 0;
    world.each([Body], (body, entity) => {
      body.x += speed;
      if (body.x > 200) world.despawn(entity);
    });
  }
  const drop = ({ world, rng }) => void world.spawn(Body({ x: rng.fork("drops").int(0, 99) }));
  return defineGame({
    id: "probe",
    components: [Body],
    resources: [Seen],
    actions: [Fire, MoveX, MoveY, Aim, Use],
    stages: { update: [read, move, every(50, drop)] },
    debug: {
      poses: {
        drop: ({ world, rng }, x) => void world.spawn(Body({ x: x + rng.int(0, 9) })),
        note({ world }, value) {
          world.resource(Seen).last = value;
        },
        pace: ({ time }, scale) => time.setScale(scale),
        win: ({ end }) => end({ result: "win" }),
        botch({ world, rng, emit, time }) {
          world.spawn(Body({ x: rng.fork("botch").next() }));
          time.setScale(3);
          emit("botched");
          throw new Error("botched");
        },
      },
    },
    ...overrides,
  });
}

export function throughFile(replay) {
  const decoded = decodeReplay(encodeReplay(replay));
  if (!decoded.ok) throw decoded.error;
  return decoded.value;
}

export function recorded(game, play) {
  const sim = createSim(game, { seed: 7 });
  const recorder = record(sim);
  play(sim);
  return { sim, replay: throughFile(recorder.finish()) };
}
