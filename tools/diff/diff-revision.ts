/** Runs one replay's inputs on a revision and on the working tree. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as walk from "empathic/walk";
import { messageOf } from "../../src/core/failure.ts";
import { firstMismatch } from "../../src/replay/trace/compare.ts";
import { recordedTrace } from "../../src/replay/trace/recorded-trace.ts";
import { isInside } from "../is-inside.ts";
import type { ProcessOptions } from "../processes/game-process.ts";
import { CONFIG_FILE, CONFIG_FILES } from "../project/project.ts";
import { readReplayOrSave } from "../replays/read-run.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { compareRuns } from "./compare-runs.ts";
import { chooseRevision, repositoryOf } from "./git.ts";
import type { Located } from "./locate-task.ts";
import type { Diff, Ending } from "./result.ts";
import { RevisionCopy } from "./revision-copy.ts";
import { both, locateGame, named, Side } from "./side.ts";

const WORKING_TREE = "working tree";

export interface DiffOptions extends ProcessOptions {
  readonly game?: string;
  readonly against?: string;
}

export async function diffRevision(file: string, options: DiffOptions): Promise<Diff> {
  const { replay } = readReplayOrSave(file);
  if (!replay)
    throw new UsageError(`${file} is a save, which has no inputs to run; name a second save to compare with`);
  const { id } = replay.game;
  const now = await named(WORKING_TREE, locateGame({ id, folder: process.cwd(), game: options.game }, options));
  const repository = repositoryOf(now.root);
  if (!isInside(repository, realpathSync(now.module))) {
    throw new UsageError(`the game, ${shownPath(now.module)}, is outside the repository, so no revision has it`);
  }
  const revision = chooseRevision(repository, file, options.against);
  const short = revision.commit.slice(0, 10);

  using copy = new RevisionCopy(repository);
  // The folder will be gone when anyone reads the report, so paths in it are spelled as git does.
  const spelled = (text: string): string =>
    [join(copy.root, "/"), `${shownPath(copy.root)}/`].reduce((rest, root) => rest.replaceAll(root, `${short}:`), text);
  try {
    const then = await named(`revision ${short}`, moduleIn(copy, copy.fill(revision.commit), id, now, options));
    const sides = [
      new Side(`revision ${short}`, then, replay, options),
      new Side(WORKING_TREE, now.module, replay, options),
    ] as const;
    const runs = await both(sides[0].run(), sides[1].run());
    const findings = await compareRuns(sides, runs);
    const recording = recordedTrace(replay);
    const [a, b] = [short, WORKING_TREE].map((name, index): Ending => {
      const { trace } = runs[index];
      const crash = sides[index].failureIn(runs[index]);
      return {
        name,
        endTick: trace.firstTick + Math.max(trace.checks.length - 1, 0),
        outcome: trace.outcome,
        crash: crash && { ...crash, stack: crash.stack && spelled(crash.stack) },
        leavesRecordingAt: firstMismatch(recording, trace),
      };
    });
    const same = findings.tick === undefined && !findings.journal && findings.notes.length === 0;
    return { kind: "revision", same, file, revision, a, b, ...findings };
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(spelled(error.message), { cause: error }) : error;
  }
}

/** The revision's own config knows where its game was. `--game` wins if the revision has that file. */
async function moduleIn(
  copy: RevisionCopy,
  files: readonly string[],
  id: string,
  now: Located,
  options: DiffOptions,
): Promise<string> {
  const samePath = copy.pathOf(realpathSync(now.module));
  if (options.game !== undefined && existsSync(samePath)) return samePath;
  const configured = files.filter((path) => CONFIG_FILES.includes(basename(path))).map(dirname);
  const above = walk.up(copy.pathOf(realpathSync(now.root)), { last: copy.root });
  const nearest = above.find((folder) => configured.includes(folder));
  if (!nearest && existsSync(samePath)) return samePath;

  // With no config above it, the whole project was somewhere else.
  const failures: string[] = [];
  for (const folder of nearest ? [nearest] : configured) {
    try {
      return (await locateGame({ id, folder }, options)).module;
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  throw new UsageError(failures.join("\n") || `it has neither ${shownPath(now.module)} nor a ${CONFIG_FILE}`);
}
