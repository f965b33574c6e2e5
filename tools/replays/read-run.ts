/** Reads a file that may be a replay or a save. */
import * as z from "zod/mini";
import { isPlainObject } from "../../src/core/expect.ts";
import { SNAPSHOT_FORMAT, SNAPSHOT_VERSION, type Snapshot } from "../../src/core/snapshot/snapshot.ts";
import { conform, parseJson } from "../../src/replay/file/conform.ts";
import { readReplay } from "../../src/replay/file/decode.ts";
import type { Replay } from "../../src/replay/replay.ts";
import { aboutFile, readText } from "./files.ts";

export type ReplayOrSave =
  { readonly replay: Replay; readonly save?: never } | { readonly save: Snapshot; readonly replay?: never };

const fields = z.record(z.string(), z.unknown());
const byName = z.record(z.string(), fields);

/** Enough of a snapshot's shape to print it and to diff it without its game. */
const saveShape = z.looseObject({
  formatVersion: z.literal(SNAPSHOT_VERSION),
  game: z.object({ id: z.string(), version: z.int() }),
  tickRate: z.int(),
  tick: z.int(),
  seed: z.int(),
  level: z.nullable(z.string()),
  config: fields,
  outcome: z.nullable(z.object({ result: z.string() })),
  rng: z.record(z.string(), z.int()),
  held: z.array(z.object({ type: z.string(), name: z.string(), player: z.int() })),
  resources: byName,
  entities: z.array(z.object({ id: z.int(), components: byName })),
});

export function readReplayOrSave(file: string): ReplayOrSave {
  return aboutFile(file, () => {
    const data = parseJson(readText(file));
    const isSave = isPlainObject(data) && data.format === SNAPSHOT_FORMAT;
    return isSave ? { save: conform(saveShape, data) as unknown as Snapshot } : { replay: readReplay(data) };
  });
}
