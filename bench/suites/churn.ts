/** Heavy spawning and despawning: each tick replaces a tenth of the entities, and then moves them all. */
import * as bitecs from "bitecs";
import * as koota from "koota";
import type { Context } from "ticktape";
import { race } from "../measure.ts";
import { fasterThan, type Row } from "../row.ts";
import { spawnMover, startScene, vectors } from "../scene.ts";
import { atEachSize } from "../sizes.ts";

/** A run is a full turnover, so that its time includes closing the gaps. */
const TICKS = 10;

function ourTurnover(size: number): () => void {
  const living: number[] = [];
  function replace({ world, time }: Context): void {
    for (let slot = time.tick % TICKS; slot < size; slot += TICKS) {
      world.despawn(living[slot]);
      living[slot] = spawnMover(world, slot);
    }
    world.each([vectors[0], vectors[1]], (position, velocity) => {
      position.x += velocity.x;
    });
  }
  const sim = startScene(
    ({ world }) => {
      for (let slot = 0; slot < size; slot++) living.push(spawnMover(world, slot));
    },
    [replace],
  );
  return () => sim.step(TICKS);
}

function kootaTurnover(world: koota.World, size: number): () => void {
  const [Position, Velocity] = [koota.trait({ x: 0, y: 0 }), koota.trait({ x: 0, y: 0 })];
  const Health = koota.trait({ points: 0 });
  const spawn = (slot: number): koota.Entity =>
    world.spawn(Position({ x: slot, y: 0.5 }), Velocity({ x: 1.5, y: -slot }), Health({ points: 100 }));
  const living = Array.from({ length: size }, (_, slot) => spawn(slot));
  return () => {
    for (let tick = 0; tick < TICKS; tick++) {
      for (let slot = tick; slot < size; slot += TICKS) {
        living[slot].destroy();
        living[slot] = spawn(slot);
      }
      world.query(Position, Velocity).updateEach(([position, velocity]) => {
        position.x += velocity.x;
      });
    }
  };
}

function bitecsTurnover(size: number): () => void {
  const world = bitecs.createWorld();
  const [position, velocity] = [0, 1].map(() => ({ x: new Float64Array(size + 1), y: new Float64Array(size + 1) }));
  const health = { points: new Int32Array(size + 1) };
  function spawn(slot: number): number {
    const entity = bitecs.addEntity(world);
    for (const component of [position, velocity, health]) bitecs.addComponent(world, entity, component);
    position.x[entity] = slot;
    position.y[entity] = 0.5;
    velocity.x[entity] = 1.5;
    velocity.y[entity] = -slot;
    health.points[entity] = 100;
    return entity;
  }
  const living = Array.from({ length: size }, (_, slot) => spawn(slot));
  return () => {
    for (let tick = 0; tick < TICKS; tick++) {
      for (let slot = tick; slot < size; slot += TICKS) {
        bitecs.removeEntity(world, living[slot]);
        living[slot] = spawn(slot);
      }
      for (const entity of bitecs.query(world, [position, velocity])) position.x[entity] += velocity.x[entity];
    }
  };
}

function* churn(size: number): Iterable<Row> {
  const world = koota.createWorld();
  const us = race({
    ours: { run: ourTurnover(size) },
    koota: { run: kootaTurnover(world, size) },
    bitecs: { run: bitecsTurnover(size) },
  });
  const work = "replace all in ten ticks";
  yield fasterThan({ work, ours: us.ours, peer: ["koota", us.koota] });
  yield fasterThan({ work, ours: us.ours, peer: ["bitECS", us.bitecs] });
  world.destroy();
}

export default atEachSize(churn);
