/** Runs one replay's inputs on a revision, and on the working tree or a second revision. */

import { resolve } from "node:path";
import { firstMismatch, recordedTrace } from "../../src/replay/internal.ts";
import { readReplayOrSave } from "../host/files/replay-or-save.ts";
import type { OpenOptions } from "../host/project/games.ts";
import { type BaselineRequest, findBaseline } from "../host/revisions/baseline.ts";
import { withGameOf } from "../host/revisions/chosen-revision.ts";
import { compareVersions } from "../host/revisions/compare-runs.ts";
import { type Diff, type SideResult, WORKING_TREE } from "../host/revisions/result.ts";
import { Checkouts, type RevisionCopy } from "../host/revisions/revision-copy.ts";
import { asSide, locateGame, Side } from "../host/revisions/side.ts";
import type { SideRun } from "../host/revisions/side-task.ts";
import { UsageError } from "../host/terminal/usage-error.ts";

export interface DiffOptions extends OpenOptions {
  readonly against?: string;
}

/** The code that the baseline is compared with. The working tree has no copy. */
interface NewerSide {
  readonly module: string;
  readonly copy?: RevisionCopy;
}

export async function diffRevision(file: string, options: DiffOptions): Promise<Diff> {
  const { replay } = readReplayOrSave(file);
  if (!replay)
    throw new UsageError(`${file} is a save, which has no inputs to run; name a second save to compare with`);
  using checkouts = new Checkouts();
  if (options.revision !== undefined) {
    return await withGameOf(file, replay, options, ({ module }, copy, { root }) => {
      const now = { root, module: options.game && resolve(options.game) };
      return diffWith({ module, copy }, { file, replay, now, checkouts }, options);
    });
  }
  const { id } = replay.game;
  const now = await asSide(WORKING_TREE, locateGame({ id, folder: process.cwd(), game: options.game }, options.runner));
  return await diffWith(now, { file, replay, now, checkouts }, options);
}

async function diffWith(newer: NewerSide, request: BaselineRequest, options: DiffOptions): Promise<Diff> {
  const { file, replay, now } = request;
  const baseline = await findBaseline(request, options, options.against);
  const { revision, copy } = baseline;
  const copies = [copy, newer.copy];
  const newerName = newer.copy?.label ?? WORKING_TREE;
  try {
    const sides = [baseline.side, new Side(newerName, newer.module, replay, options.runner)] as const;
    const runs: [SideRun, SideRun] = [baseline.run, await sides[1].run()];
    const since = baseline.leavesRecordingAt === undefined ? revision.commit : undefined;
    const pictures = { root: now.root, file, captions: [`was: ${copy.label}`, `now: ${newerName}`] } as const;
    const found = copy.spelledLines(await compareVersions(sides, runs, { since, pictures }));
    const { verdict, ...findings } = newer.copy?.spelledLines(found) ?? found;
    const refactor = findings.refactor && {
      ...findings.refactor,
      verdict: baseline.leavesRecordingAt === undefined ? verdict : undefined,
    };
    const recording = recordedTrace(replay);
    const [a, b] = copies.map((code, index): SideResult => {
      const { trace } = runs[index];
      const crash = sides[index].failureIn(runs[index]);
      return {
        name: code?.name ?? WORKING_TREE,
        endTick: trace.firstTick + Math.max(trace.checks.length - 1, 0),
        outcome: trace.final?.outcome ?? null,
        crash: crash && { ...crash, stack: crash.stack && (code ?? copy).spelled(crash.stack) },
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
