/** A world that once held 100,000 entities and now holds 100 should cost what one that never grew does. */
import type { Sim } from "ticktape";
import { race } from "../measure.ts";
import { type Row, within } from "../row.ts";
import { spawnMover, startScene, tidyScene } from "../scene.ts";

function work(sim: Sim): void {
  sim.step();
  sim.hash();
  sim.rewind(sim.checkpoint());
}

export default function* shrunk(): Iterable<Row> {
  const small = tidyScene(100);
  const sim = startScene(({ world }) => {
    for (let index = 0; index < 100_000; index++) spawnMover(world, index);
    for (const entity of world.entities()) if (entity % 1000 !== 0) world.despawn(entity);
  });
  const { ours, fresh } = race({ ours: { run: () => work(sim) }, fresh: { run: () => work(small) } });
  yield within({ work: "step, hash, rewind 100 left of 100,000", ours, peer: ["100 from the start", fresh] });
}
