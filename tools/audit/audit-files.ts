/** Turns fixtures, or seeds of generated input, into things to audit. A file that cannot be audited is refused alone. */
import { randomInputs } from "../../src/bots/random-input.ts";
import { unwrap } from "../../src/core/failure.ts";
import { withCrashTick } from "../../src/replay/replay.ts";
import { readScript } from "../../src/replay/script.ts";
import { recordedTrace } from "../../src/replay/trace/recorded-trace.ts";
import { readReplayFile } from "../files/read.ts";
import type { Games } from "../project/games.ts";
import { type Refusal, refusal } from "../replays/verify-file.ts";
import type { Auditor } from "./auditor.ts";
import type { AuditResult } from "./finding.ts";

const GENERATED_SECONDS = 30;

export type AuditJob = (auditor: Auditor) => Promise<AuditResult | Refusal>;

export function fileJob(file: string, games: Games): AuditJob {
  return async (auditor) => {
    try {
      const replay = readReplayFile(file);
      const { expected: _, ...recorded } = replay;
      const { game, module } = games.withId(recorded.game.id);
      unwrap(readScript(game, recorded));
      // A recorded crash that no longer happens is a mended game, not a stale file.
      return await auditor.audit(
        file,
        { module, inputs: withCrashTick(recorded) },
        { ...recordedTrace(replay), crash: undefined },
      );
    } catch (error) {
      return refusal(file, error);
    }
  };
}

/** Seeds 1 to `seeds` of every game. */
export function seedJobs(games: Games, seeds: number, ticks: number | undefined): AuditJob[] {
  return games.every().flatMap(({ game, module }) =>
    Array.from(
      { length: seeds },
      (_, index): AuditJob =>
        (auditor) => {
          const inputs = randomInputs(game, { seed: index + 1, ticks: ticks ?? GENERATED_SECONDS * game.tickRate });
          return auditor.audit(`${game.id}, seed ${inputs.seed}`, { module, inputs });
        },
    ),
  );
}
