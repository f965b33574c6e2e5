/** A small world, where the cost of each call counts: 300 entities, with spawns and despawns on every tick. */
import { type Context, component, createSim, defineGame, field, resource, without } from "ticktape";
import { race } from "../measure.ts";
import { type Row, within } from "../row.ts";

const Position = component("Position", { x: field.f64, y: field.f64 });
const Velocity = component("Velocity", { x: field.f64, y: field.f64 });
const Life = component("Life", { ticks: field.i32 });
const Enemy = component("Enemy", { kind: field.enum("grunt", "runner"), health: field.i32 });
const Bullet = component("Bullet", { damage: field.i32 });
const Score = resource("Score", { points: field.i32 });

const TICKS = 100;

function spawn({ world, rng }: Context): void {
  const velocity = Velocity({ x: rng.fork("aim").next(), y: rng.fork("aim").next() });
  world.spawn(Position(), velocity, Life({ ticks: 100 }), Bullet({ damage: 1 }));
  world.spawn(Position({ x: 50 }), velocity, Life({ ticks: 100 }), Bullet({ damage: 2 }));
  world.spawn(Position({ x: rng.fork("waves").int(0, 320) }), Velocity(), Life({ ticks: 100 }), Enemy({ health: 3 }));
}

function chase({ world }: Context): void {
  world.each([Position, Velocity, Enemy], (position, velocity, enemy) => {
    velocity.x = Math.sign(160 - position.x) * (enemy.kind === "runner" ? 2 : 1);
  });
}

function move({ world }: Context): void {
  world.each([Position, Velocity], (position, velocity) => {
    position.x += velocity.x;
    position.y += velocity.y;
  });
}

function score({ world }: Context): void {
  const total = world.resource(Score);
  world.each([Position, Bullet, without(Enemy)], (position, bullet) => {
    if (position.x > 140) total.points = (total.points + bullet.damage) % 1000;
  });
}

function expire({ world }: Context): void {
  world.each([Life], (life, entity) => {
    if (life.ticks-- === 0) world.despawn(entity);
  });
}

const game = defineGame({
  id: "shooter",
  tickRate: 60,
  components: [Position, Velocity, Life, Enemy, Bullet],
  resources: [Score],
  stages: { update: [spawn, chase, move, score, expire] },
});

export default function* shooter(): Iterable<Row> {
  const sim = createSim(game, { seed: 1 });
  sim.step(2000);
  function run(): void {
    for (let tick = 0; tick < TICKS; tick++) {
      sim.step();
      sim.hash();
    }
  }
  const { ours } = race({ ours: { run } });
  yield within({ work: "step + hash, shooter of 300", ours: ours / TICKS, peer: ["budget", 50], target: 1 });
}
