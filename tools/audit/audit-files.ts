/** Turns fixtures, or seeds of generated input, into things to audit. A file that cannot be audited is refused alone. */
import { recordedTrace } from "../../src/replay/internal.ts";
import { type ReplayOrSave, readFixture } from "../host/files/replay-or-save.ts";
import type { GameSource, Games } from "../host/project/games.ts";
import { loaded } from "../host/runner/runner.ts";
import type { Subject } from "../host/runner/task.ts";
import { type Refusal, refusal } from "../host/terminal/refusal.ts";
import type { AuditResult } from "./finding.ts";
import { type GenerateRequest, generateTask, runOnTask } from "./inputs-tasks.ts";
import { type AuditMeans, RunAudit } from "./run-audit.ts";

export type AuditJob = (means: AuditMeans) => Promise<AuditResult | Refusal>;

export function fileJob(file: string, games: GameSource): AuditJob {
  return async (means) => {
    try {
      const fixture = readFixture(file);
      return await games.workOn(
        fixture.replay ?? fixture.save,
        (game) => auditFile(file, game, fixture, means),
        ({ findings }) => findings.find((finding) => finding.kind === "crash")?.message,
      );
    } catch (error) {
      return refusal(file, error);
    }
  };
}

/** Seeds 1 to `seeds` of every game. Each seed starts in the next level, so there are at least as many as levels. */
export function seedJobs(games: Games, seeds: number, ticks: number | undefined): AuditJob[] {
  return games
    .every()
    .flatMap(({ levels, module }) =>
      Array.from({ length: Math.max(seeds, levels.length) }, (_, index) =>
        seedJob({ module }, { seed: index + 1, ticks }),
      ),
    );
}

function seedJob(game: Subject, request: GenerateRequest): AuditJob {
  return async (means) => {
    const inputs = loaded(await means.runner.call(generateTask, game, request));
    const level = inputs.level === null ? "" : `, level ${inputs.level}`;
    return new RunAudit({ file: `${inputs.game.id}, seed ${request.seed}${level}`, game, inputs }, means).perform();
  };
}

/** For a save, it audits the run that goes on from there with no new input. */
async function auditFile(
  file: string,
  game: Subject,
  { replay, save }: ReplayOrSave,
  means: AuditMeans,
): Promise<AuditResult> {
  if (save) {
    const inputs = loaded(await means.runner.call(runOnTask, game, save));
    return { kind: "save", ...(await new RunAudit({ file, game, inputs, isSave: true }, means).perform()) };
  }
  const { expected: _, ...inputs } = replay;
  // A recorded crash that no longer happens is a mended game, not a stale file.
  const recorded = { ...recordedTrace(replay), crash: undefined };
  return new RunAudit({ file, game, inputs, recorded }, means).perform();
}
