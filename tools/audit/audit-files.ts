/** Turns fixtures, or seeds of generated input, into things to audit. A file that cannot be audited is refused alone. */
import { recordedTrace } from "../../src/replay/internal.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import type { Games } from "../host/project/games.ts";
import { type Refusal, refusal } from "../host/terminal/refusal.ts";
import type { Auditor } from "./auditor.ts";
import type { AuditResult } from "./finding.ts";

export type AuditJob = (auditor: Auditor) => Promise<AuditResult | Refusal>;

export function fileJob(file: string, games: Games): AuditJob {
  return async (auditor) => {
    try {
      const { replay, save } = readFixture(file);
      if (save) return await auditor.auditSave(file, games.withId(save.game.id), save);
      const { expected: _, ...inputs } = replay;
      // A recorded crash that no longer happens is a mended game, not a stale file.
      const recorded = { ...recordedTrace(replay), crash: undefined };
      return await auditor.audit({ file, game: games.withId(inputs.game.id), inputs, recorded });
    } catch (error) {
      return refusal(file, error);
    }
  };
}

/** Seeds 1 to `seeds` of every game. Each seed starts in the next level, so there are at least as many as levels. */
export function seedJobs(games: Games, seeds: number, ticks: number | undefined): AuditJob[] {
  return games.every().flatMap(({ levels, module }) =>
    Array.from(
      { length: Math.max(seeds, levels.length) },
      (_, index): AuditJob =>
        (auditor) =>
          auditor.auditGenerated({ module }, { seed: index + 1, ticks }),
    ),
  );
}
