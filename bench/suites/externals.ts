/** What an external adds to a step of Rapier's, and whether restoring its world again and again leaks. */
import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import { createSim, defineGame, external, type Sim } from "ticktape";
import { race } from "../measure.ts";
import { type Row, within } from "../row.ts";

await RAPIER.init();

const BODIES = 200;
const SETTLING_TICKS = 300;
const RESTORES = 10_000;

/** A heap of boxes that never sleep, so that every step costs the same. */
function createHeap(): RAPIER.World {
  const physics = new RAPIER.World({ x: 0, y: -9.8 });
  physics.createCollider(RAPIER.ColliderDesc.cuboid(100, 0.5));
  for (let index = 0; index < BODIES; index++) {
    const [column, row] = [index % 20, Math.floor(index / 20)];
    const box = RAPIER.RigidBodyDesc.dynamic().setTranslation(1.1 * column + 0.3 * (row % 2), 1 + 1.1 * row);
    physics.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5), physics.createRigidBody(box.setCanSleep(false)));
  }
  return physics;
}

function asTypedArray(physics: RAPIER.World): Float32Array {
  const poses = new Float32Array(3 * physics.bodies.len());
  let at = 0;
  physics.forEachRigidBody((body) => {
    const { x, y } = body.translation();
    poses[at++] = x;
    poses[at++] = y;
    poses[at++] = body.rotation();
  });
  return poses;
}

function asObjects(physics: RAPIER.World): object[] {
  return physics.bodies.getAll().map((body) => {
    const { x, y } = body.translation();
    return { x, y, angle: body.rotation() };
  });
}

function settledSim(bodiesOf: (physics: RAPIER.World) => unknown): Sim {
  const Physics = external("Physics", {
    create: createHeap,
    observe: (physics) => ({ bodies: bodiesOf(physics) }),
    save: (physics) => physics.takeSnapshot(),
    load: (saved) => RAPIER.World.restoreSnapshot(saved),
    dispose: (physics) => physics.free(),
  });
  const game = defineGame({
    id: "heap",
    externals: [Physics],
    stages: { update: [({ world }) => world.external(Physics).step()] },
  });
  const sim = createSim(game, { seed: 1 });
  sim.step(SETTLING_TICKS);
  return sim;
}

function stepAndHash(sim: Sim): string {
  sim.step();
  return sim.hash();
}

/** A restore loads nothing until the world is needed, so each is followed by a step. */
async function megabytesAfter(restores: number, sim: Sim): Promise<number> {
  const checkpoint = sim.checkpoint();
  for (let count = 0; count < restores; count++) {
    sim.rewind(checkpoint);
    sim.step();
    // Rapier leaves 3 KB of each restore to a finalizer, which runs only between tasks, as between a game's frames.
    if (count % 100 === 0) await Bun.sleep(0);
  }
  Bun.gc(true);
  return process.memoryUsage.rss() / 2 ** 20;
}

export default async function* externals(): AsyncIterable<Row> {
  const bare = createHeap();
  for (let tick = 0; tick < SETTLING_TICKS; tick++) bare.step();
  const sims = { typed: settledSim(asTypedArray), objects: settledSim(asObjects) };
  const { rapier, typed, objects } = race({
    rapier: { run: () => bare.step() },
    typed: { run: () => stepAndHash(sims.typed) },
    objects: { run: () => stepAndHash(sims.objects) },
  });
  const peer = ["Rapier's own step", rapier] as const;
  yield within({ work: `step + hash, ${BODIES} bodies, typed array`, ours: typed, peer, target: 1.3 });
  yield within({ work: `step + hash, ${BODIES} bodies, objects`, ours: objects, peer, target: 1.3 });

  const warm = await megabytesAfter(1000, sims.typed);
  const ours = await megabytesAfter(RESTORES, sims.typed);
  yield within({
    work: "memory after 10,000 more restores",
    ours,
    peer: ["after 1,000", warm],
    unit: "MB",
    target: 1.1,
  });
}
