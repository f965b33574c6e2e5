/** A world that once held 100,000 entities and now holds 100 should cost what one that never grew does. */
import type { Sim } from "ticktape";
import { race } from "../measure.ts";
import { type Row, within } from "../row.ts";
import { spawnMover, startScene, tidyScene } from "../scene.ts";

const WORK: Record<string, (sim: Sim) => unknown> = {
  step: (sim) => sim.step(),
  hash: (sim) => sim.hash(),
  "checkpoint + rewind": (sim) => sim.rewind(sim.checkpoint()),
};

export default function* shrunk(): Iterable<Row> {
  const small = tidyScene(100);
  const sim = startScene(({ world }) => {
    for (let index = 0; index < 100_000; index++) spawnMover(world, index);
    for (const entity of world.entities()) if (entity % 1000 !== 0) world.despawn(entity);
  });
  for (const [name, work] of Object.entries(WORK)) {
    const { ours, fresh } = race({ ours: { run: () => work(sim) }, fresh: { run: () => work(small) } });
    yield within({ work: `${name}, 100 left of 100,000`, ours, peer: ["100 from the start", fresh] });
  }
}
