/** Saves a sweep's proofs and crashes as replays, by playing them again. It never replaces a file. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { crashKey, entryAt, type Played } from "../../src/bots/internal.ts";
import { firstReplayName, holdsReplay, keepReplay } from "../host/files/replay-output.ts";
import { THIS_ENGINE } from "../host/project/this-engine.ts";
import { fixtureFrom } from "../host/verify/verifier.ts";
import { repeats } from "../host/verify/verify-file.ts";
import type { Sweep } from "./play-all.ts";
import sweepTask from "./sweep-task.ts";
import { entryWords, isSearch, replayName } from "./words.ts";

/** Per level: the first win by a search in each cohort, and the first of each crash. Yields a line about each. */
export async function* saveExamples(
  { runner, module, plan }: Sweep,
  folder: string,
  results: ReadonlyMap<number, Played>,
  stopped: ReadonlySet<number>,
): AsyncGenerator<string> {
  const seen = new Set<string>();

  async function save(position: number, { result, cause = "" }: Played): Promise<string> {
    const entry = entryAt(plan, position);
    const unsaved = (reason: string): string => `no replay of the ${result} (${entryWords(entry)}): ${reason}`;
    if (stopped.has(position)) return unsaved(cause);
    const request = { plan, positions: [position], recordedOn: THIS_ENGINE };
    const { value } = await runner.call(sweepTask, { module }, request);
    if (value?.[0].result !== result) return unsaved("it ended differently when played again; run ticktape audit");
    const [{ replay }] = value;
    if (replay === undefined) return unsaved("it came before the first tick");
    const stem = join(folder, replayName(plan, entry, result));
    const file = firstReplayName(stem, (name) => !existsSync(name) || holdsReplay(name, replay));
    if (existsSync(file)) return `already saved ${file}`;
    const fixture = await fixtureFrom(runner, { module }, file, replay);
    if (!repeats(fixture.result)) return unsaved("its replay does not do the same again; run ticktape audit");
    return `saved ${firstReplayName(stem, (name) => keepReplay(name, fixture.text))}`;
  }

  for (const [position, played] of results) {
    const { level, policy, cohort } = entryAt(plan, position);
    const isProof = played.result === "win" && isSearch(policy);
    if (!isProof && played.result !== "crash") continue;
    const key = isProof ? JSON.stringify([level, cohort]) : crashKey(level, played);
    if (seen.has(key)) continue;
    seen.add(key);
    yield await save(position, played);
  }
  if (seen.size === 0) yield "nothing to save: no crash, and no win by clairvoyant or explore";
}
