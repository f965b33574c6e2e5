/** Rollback: a tick runs off the clock, then its state is copied out and the state before it is put back. */
import { race, raceWhenHot } from "../measure.ts";
import { asBytes, asObjects, respawn } from "../plain-world.ts";
import { fasterThan, type Row, within } from "../row.ts";
import { churnedScene, SIZE, tidyScene } from "../scene.ts";
import { atEachSize } from "../sizes.ts";

function* checkpoint(size: number): Iterable<Row> {
  for (const [kind, scene] of Object.entries({ tidy: tidyScene, churned: churnedScene })) {
    const sim = scene(size);
    const objects = asObjects(sim);
    const restore = respawn(sim.game);
    const [live, older, newer] = [asBytes(sim), asBytes(sim), asBytes(sim)];
    const [before, after] = [sim.checkpoint(), sim.checkpoint()];
    const contenders = {
      ours: {
        prepare: () => sim.step(),
        run() {
          sim.checkpoint(after);
          sim.rewind(before);
        },
      },
      respawned: { run: () => restore(structuredClone(objects)) },
      clone: { run: () => structuredClone(objects) },
      copies: {
        run() {
          newer.set(live);
          live.set(older);
        },
      },
    };
    const { ours, respawned, clone, copies } = race(contenders);
    const work = `checkpoint + rewind, ${kind}`;
    yield fasterThan({ work, ours, peer: ["structuredClone + respawn", respawned], target: 150 });
    yield fasterThan({ work, ours, peer: ["structuredClone alone", clone] });
    yield within({ work, ours, peer: ["two memory copies", copies], target: 4 });
    if (size !== SIZE || scene !== churnedScene) continue;
    const hot = raceWhenHot({ ours: contenders.ours, copies: contenders.copies });
    yield within({ work: `${work}, hot`, ours: hot.ours, peer: ["two memory copies", hot.copies], target: 4 });
  }
}

export default atEachSize(checkpoint);
