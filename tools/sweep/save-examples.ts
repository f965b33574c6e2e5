/** Saves a sweep's proofs and crashes as replays, by playing them again. It never replaces a file. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { entryAt, type Played } from "../../src/bots/sweep/plan.ts";
import { crashKey } from "../../src/bots/sweep/report.ts";
import type { Game } from "../../src/core/declare/game.ts";
import { unwrap } from "../../src/core/failure.ts";
import { decodeReplay } from "../../src/replay/file/decode.ts";
import { firstReplayName, holdsReplay, keepReplay } from "../files/replay-output.ts";
import { THIS_ENGINE, writeReplay } from "../replays/write-replay.ts";
import { entryWords, replayName } from "../report/sweep-words.ts";
import { STOPPED, type Sweep } from "./play-all.ts";

/** Per level: the clairvoyant's first win in each cohort, and the first of each crash. Yields a line about each. */
export async function* saveExamples(
  { pool, module, plan }: Sweep,
  game: Game,
  folder: string,
  results: ReadonlyMap<number, Played>,
): AsyncGenerator<string> {
  const seen = new Set<string>();

  async function save(position: number, { result, cause = "" }: Played): Promise<string> {
    const entry = entryAt(plan, position);
    const unsaved = (reason: string): string => `no replay of the ${result} (${entryWords(entry)}): ${reason}`;
    if (STOPPED.test(cause)) return unsaved(cause);
    const { value } = await pool.call("sweep", { module, plan, positions: [position], recordedOn: THIS_ENGINE });
    if (value?.[0].result !== result) return unsaved("it ended differently when played again; run ticktape audit");
    const [{ replay }] = value;
    if (replay === undefined) return unsaved("it came before the first tick");
    const stem = join(folder, replayName(plan, entry, result));
    let file = firstReplayName(stem, (name) => !existsSync(name) || holdsReplay(name, replay));
    if (existsSync(file)) return `already saved ${file}`;
    const { written } = await writeReplay(file, game, unwrap(decodeReplay(replay)), (_, text) => {
      file = firstReplayName(stem, (name) => keepReplay(name, text));
    });
    return written ? `saved ${file}` : unsaved("its replay does not do the same again; run ticktape audit");
  }

  for (const [position, played] of results) {
    const { level, policy, cohort } = entryAt(plan, position);
    const isProof = played.result === "win" && policy === "clairvoyant";
    if (!isProof && played.result !== "crash") continue;
    const key = isProof ? JSON.stringify([level, cohort]) : crashKey(level, played);
    if (seen.has(key)) continue;
    seen.add(key);
    yield await save(position, played);
  }
  if (seen.size === 0) yield "nothing to save: no crash, and no win by clairvoyant";
}
