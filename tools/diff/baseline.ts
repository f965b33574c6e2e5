/** Plays a replay on past revisions. A revision that nobody named is a baseline only if it reproduces the file. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import * as walk from "empathic/walk";
import { messageOf } from "../../src/core/internal.ts";
import type { Replay } from "../../src/replay/index.ts";
import { firstMismatch, recordedTrace } from "../../src/replay/internal.ts";
import type { ProcessOptions } from "../host/processes/game-process.ts";
import { CONFIG_FILE, CONFIG_FILES } from "../host/project/config-file.ts";
import { isInside } from "../host/terminal/is-inside.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { number, shownPath } from "../host/terminal/words.ts";
import { repositoryOf } from "./git.ts";
import { History, type Revision } from "./history.ts";
import { RevisionCopy } from "./revision-copy.ts";
import { asSide, type GameLocation, locateGame, Side } from "./side.ts";
import type { SideRun } from "./side-task.ts";

export interface BaselineRequest {
  readonly file: string;
  readonly replay: Replay;
  /** The replay's game in the working tree. */
  readonly now: GameLocation;
}

export interface BaselineOptions extends ProcessOptions {
  readonly game?: string;
}

/** A revision that has played the replay. Its side can run again until this is disposed of. */
export interface Baseline extends Disposable {
  readonly revision: Revision;
  readonly copy: RevisionCopy;
  readonly side: Side;
  readonly run: SideRun;
  readonly leavesRecordingAt?: number;
}

/** The likeliest revision that reproduces the replay. If there is none, the error says what each one did. */
export async function findBaseline(request: BaselineRequest, options: BaselineOptions): Promise<Baseline> {
  const repository = repositoryWith(request.now);
  const failures: string[] = [];
  for (const revision of new History(repository).candidatesFor(request.file)) {
    try {
      const played = await playOn(repository, revision, request, options);
      if (played.leavesRecordingAt === undefined) return played;
      played[Symbol.dispose]();
      failures.push(`revision ${played.copy.name}: leaves the recording at tick ${number(played.leavesRecordingAt)}`);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failures.push(error.message);
    }
  }
  throw new UsageError(
    [
      `found no revision that reproduces ${request.file}:`,
      ...failures.map((failure) => `  ${failure.replaceAll("\n", "\n    ")}`),
      "Uncommitted code, other packages or a hidden input may have made it. To compare with a revision all the same, pass --against <revision>.",
    ].join("\n"),
  );
}

/** The revision that the user chose, whether or not it reproduces the replay. */
export function namedBaseline(name: string, request: BaselineRequest, options: BaselineOptions): Promise<Baseline> {
  const repository = repositoryWith(request.now);
  return playOn(repository, new History(repository).revision(name), request, options);
}

function repositoryWith({ root, module }: GameLocation): string {
  const repository = repositoryOf(root);
  if (isInside(repository, realpathSync(module))) return repository;
  throw new UsageError(`the game, ${shownPath(module)}, is outside the repository, so no revision has it`);
}

async function playOn(
  repository: string,
  revision: Revision,
  { replay, now }: BaselineRequest,
  options: BaselineOptions,
): Promise<Baseline> {
  const copy = new RevisionCopy(repository, revision.commit);
  const name = `revision ${copy.name}`;
  try {
    const files = copy.fill();
    // Each failure that names an asset which the copy lacks brings that asset in, and earns another try.
    for (;;) {
      let side: Side;
      let run: SideRun;
      try {
        side = new Side(name, await asSide(name, moduleIn(copy, files, replay.game.id, now, options)), replay, options);
        run = await side.run();
      } catch (error) {
        if (copy.assets.supplyFor(messageOf(error))) continue;
        throw error;
      }
      if (run.trace.crash && copy.assets.supplyFor(run.trace.crash.message)) continue;
      const leavesRecordingAt = firstMismatch(recordedTrace(replay), run.trace);
      return { revision, copy, side, run, leavesRecordingAt, [Symbol.dispose]: () => copy[Symbol.dispose]() };
    }
  } catch (error) {
    copy[Symbol.dispose]();
    throw copy.spelledError(error);
  }
}

/** The revision's own config knows where its game was. `--game` wins if the revision has that file. */
async function moduleIn(
  copy: RevisionCopy,
  files: readonly string[],
  id: string,
  now: GameLocation,
  options: BaselineOptions,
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
