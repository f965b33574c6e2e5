/** Rollback: a tick runs off the clock, then its state is copied out and the state before it is put back. */
import { race } from "../measure.ts";
import { asBytes, asObjects } from "../plain-world.ts";
import { fasterThan, figure, type Row, within } from "../row.ts";
import { churnedScene, SIZES, TARGET_SIZE, tidyScene } from "../scene.ts";

export default function* checkpoint(): Iterable<Row> {
  for (const [kind, scene] of Object.entries({ tidy: tidyScene, churned: churnedScene })) {
    for (const size of SIZES) {
      const sim = scene(size);
      const objects = asObjects(sim);
      const [live, older, newer] = [asBytes(sim), asBytes(sim), asBytes(sim)];
      const [before, after] = [sim.checkpoint(), sim.checkpoint()];
      const { ours, fork, clone, copies } = race({
        ours: {
          prepare: () => sim.step(),
          run() {
            sim.checkpoint(after);
            sim.rewind(before);
          },
        },
        fork: { run: () => sim.fork() },
        // One clone only: the peer restores by taking over its copy.
        clone: { run: () => structuredClone(objects) },
        copies: {
          run() {
            newer.set(live);
            live.set(older);
          },
        },
      });
      const work = `checkpoint + rewind, ${figure(size)} ${kind}`;
      const hasTarget = size === TARGET_SIZE;
      yield fasterThan({ work, ours, peer: ["structuredClone", clone], target: hasTarget ? 150 : undefined });
      yield within({ work, ours, peer: ["two memory copies", copies], target: hasTarget ? 4 : undefined });
      yield fasterThan({ work: `fork, ${figure(size)} ${kind}`, ours: fork, peer: ["structuredClone", clone] });
    }
  }
}
