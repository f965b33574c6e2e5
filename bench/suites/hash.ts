/** `hash()` against the usual way of hashing a world, and against the floor: xxh64 over its raw bytes. */
import stringify from "fast-json-stable-stringify";
import xxhash from "xxhash-wasm";
import { race, raceWhenHot } from "../measure.ts";
import { asBytes, asObjects } from "../plain-world.ts";
import { fasterThan, type Row, within } from "../row.ts";
import { churnedScene, SIZE, tidyScene } from "../scene.ts";
import { atEachSize } from "../sizes.ts";

const { h64, h64Raw } = await xxhash();

function* hash(size: number): Iterable<Row> {
  for (const [kind, scene] of Object.entries({ tidy: tidyScene, churned: churnedScene })) {
    const sim = scene(size);
    const objects = asObjects(sim);
    const bytes = asBytes(sim);
    const contenders = {
      ours: { prepare: () => sim.step(), run: () => sim.hash() },
      json: { run: () => h64(stringify(objects)) },
      raw: { run: () => h64Raw(bytes) },
    };
    const { ours, json, raw } = race(contenders);
    const work = `hash, ${kind}`;
    yield fasterThan({ work, ours, peer: ["sorted JSON + xxh64", json], target: 150 });
    yield within({ work, ours, peer: ["xxh64 of raw bytes", raw], target: 4 });
    if (size !== SIZE || scene !== churnedScene) continue;
    const hot = raceWhenHot({ ours: contenders.ours, raw: contenders.raw });
    yield within({ work: `${work}, hot`, ours: hot.ours, peer: ["xxh64 of raw bytes", hot.raw], target: 4 });
  }
}

export default atEachSize(hash);
