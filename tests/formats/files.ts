/** The text of the files that are kept from each format version. */
import { readFileSync } from "node:fs";
import { join } from "node:path";

const read = (name) => readFileSync(join(import.meta.dir, name), "utf8");

export const FROM_TICK_0 = read("v1-from-tick-0.replay.json");
export const FROM_A_SAVE = read("v1-from-a-save.replay.json");
export const SAVE = read("v1.save");
export const FIXTURE = read("v2-fixture.replay.json");
export const SAVE_WITH_COLLECTIONS = read("v1-collections.save");
export const WITH_CLAIMS = read("v3-fixture.replay.json");
export const WITH_OBSERVED = read("v3-from-a-save.replay.json");
