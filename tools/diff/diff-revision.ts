/** Runs one replay's inputs on a revision and on the working tree. */

import { firstMismatch, recordedTrace } from "../../src/replay/internal.ts";
import { readReplayOrSave } from "../host/files/replay-or-save.ts";
import type { OpenOptions } from "../host/project/games.ts";
import { findBaseline, namedBaseline } from "../host/revisions/baseline.ts";
import { Checkouts } from "../host/revisions/checkouts.ts";
import { compareVersions } from "../host/revisions/compare-versions.ts";
import type { Diff, SideResult } from "../host/revisions/result.ts";
import { asSide, locateGame, Side } from "../host/revisions/side.ts";
import type { SideRun } from "../host/revisions/side-task.ts";
import { UsageError } from "../host/terminal/usage-error.ts";

const WORKING_TREE = "working tree";

export interface DiffOptions extends OpenOptions {
  readonly against?: string;
}

export async function diffRevision(file: string, options: DiffOptions): Promise<Diff> {
  const { replay } = readReplayOrSave(file);
  if (!replay)
    throw new UsageError(`${file} is a save, which has no inputs to run; name a second save to compare with`);
  const { id } = replay.game;
  const now = await asSide(WORKING_TREE, locateGame({ id, folder: process.cwd(), game: options.game }, options.runner));
  using checkouts = new Checkouts();
  const request = { file, replay, now, checkouts };
  const baseline = await (options.against === undefined
    ? findBaseline(request, options)
    : namedBaseline(options.against, request, options));
  const { revision, copy } = baseline;
  try {
    const sides = [baseline.side, new Side(WORKING_TREE, now.module, replay, options.runner)] as const;
    const runs: [SideRun, SideRun] = [baseline.run, await sides[1].run()];
    const { verdict, ...findings } = await compareVersions(sides, runs);
    const refactor = findings.refactor && {
      ...findings.refactor,
      verdict: baseline.leavesRecordingAt === undefined ? verdict : undefined,
    };
    const recording = recordedTrace(replay);
    const [a, b] = [copy.name, WORKING_TREE].map((name, index): SideResult => {
      const { trace } = runs[index];
      const crash = sides[index].failureIn(runs[index]);
      return {
        name,
        endTick: trace.firstTick + Math.max(trace.checks.length - 1, 0),
        outcome: trace.final?.outcome ?? null,
        crash: crash && { ...crash, stack: crash.stack && copy.spelled(crash.stack) },
        leavesRecordingAt: firstMismatch(recording, trace),
      };
    });
    const agree = !refactor && findings.tick === undefined && !findings.journal && findings.notes.length === 0;
    const same = agree && (a.leavesRecordingAt === undefined || b.leavesRecordingAt === undefined);
    const cannotTell = agree && !same ? "neither side reproduces the file" : undefined;
    return { kind: "revision", same, cannotTell, file, revision, packages: copy.packages, a, b, ...findings, refactor };
  } catch (error) {
    throw copy.spelledError(error);
  }
}
