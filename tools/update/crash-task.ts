/** In a fresh process: the code that sets the tick of a recorded crash apart from those before it. */
import type { Crash, Replay } from "../../src/replay/index.ts";
import { ComparedPlayback, checkInputs, crashReportOf, Playback, recordedTrace } from "../../src/replay/internal.ts";
import { unwrap } from "../../src/values/internal.ts";
import { packageOf } from "../host/project/sources.ts";
import { defineTask } from "../host/runner/task.ts";
import { framesOf, gameFrames, placesOf } from "../host/terminal/stack.ts";
import { claimOf, leastBy } from "../host/ways/code-claim.ts";
import { waysIn } from "../host/ways/find-ways.ts";
import { type Way, watchWays } from "../host/ways/watch-ways.ts";

/** The crash is somewhere along a path, and what comes after it only makes a fixture harder to keep. */
const MAX_STEPS = 4;
/** A way that is taken more often than once in this many ticks says nothing about the crash. */
const SELDOM = 20;

export interface CrashRequest {
  readonly replay: Replay;
  readonly root: string;
  /** Set if the run is known to play as recorded, though its hashes may differ. */
  readonly playsTheSame?: boolean;
}

export interface CrashCode {
  readonly claims: readonly string[];
  /** Without a `guard`, the tick crashes again. A `path` is only what that tick ran. A `throw` is in code that still crashes. */
  readonly kind: "guard" | "path" | "throw";
  /** How often the run had been there before, with no crash. */
  readonly timesBefore: number;
}

export type CrashReply = CrashCode | "diverges" | "nothing-rare";

export default defineTask(import.meta.url, async (request: CrashRequest, { load }): Promise<CrashReply> => {
  const { replay, root, playsTheSame } = request;
  const crash = replay.crash as Crash;
  const before = new Map<Way, number>();
  const atCrash: { way: Way; system: string }[] = [];
  /** It has a name only in the tick of the crash. */
  let running: string | undefined;
  let onTaken = (way: Way): boolean => {
    if (running === undefined) before.set(way, (before.get(way) ?? 0) + 1);
    else atCrash.push({ way, system: running });
    return false;
  };
  watchWays(
    (file) => (packageOf(file) ? [] : waysIn(file)),
    (way) => onTaken(way),
  );
  const inputs = unwrap(checkInputs(await load(), replay));
  const probes = [
    {
      enter(system: string, { tick }: { readonly tick: number }): void {
        running = tick === crash.tick ? system : undefined;
      },
    },
  ];
  const run = new ComparedPlayback(inputs, recordedTrace(replay), { probes }).finish();
  if (run.tick < crash.tick || (run.divergedAt !== undefined && !playsTheSame)) return "diverges";

  const timesBefore = (way: Way): number => before.get(way) ?? 0;
  const found = (kind: CrashCode["kind"], ways: readonly Way[]): CrashCode => ({
    claims: [...new Set(ways.map((way) => claimOf(way, root)))],
    kind,
    timesBefore: timesBefore(ways[0]),
  });
  // The system may have another name by now.
  const inSystem = atCrash.filter(({ system }) => system === crash.system);
  const taken = (inSystem.length > 0 ? inSystem : atCrash).map(({ way }) => way);
  if (run.error) {
    const last = run.error.system === crash.system && lastBefore(crashReportOf(run.error).stack, taken);
    if (!last) return "diverges";
    // A line that runs all the time needs the rare path to it as well.
    const fork = taken.slice(0, taken.lastIndexOf(last)).findLast((way) => way.when && timesBefore(way) === 0);
    return found("throw", fork && timesBefore(last) > 0 ? [fork, last] : [last]);
  }
  const rarest = leastBy([...new Set(taken)], timesBefore);
  if (rarest.length === 0 || timesBefore(rarest[0]) * SELDOM > replay.length) return "nothing-rare";

  function crashesWithout(guard: Way): boolean {
    let times = 0;
    running = undefined;
    onTaken = (way) => way === guard && running !== undefined && times++ === 0;
    return new Playback(inputs, { probes }).finish().error !== undefined;
  }
  const forks = rarest.filter(({ when }) => when);
  const guards = forks.filter(crashesWithout);
  if (guards.length > 0) return found("guard", guards);
  // A fork stands for the lines that follow it. A function that has none may still have been chosen, as from a table.
  const firstIn = ({ within }: Way): Way | undefined => [...forks, ...rarest].find((way) => way.within === within);
  return found("path", rarest.filter((way) => way.when || way === firstIn(way)).slice(0, MAX_STEPS));
});

/** The last way that was taken on the way to the line that threw. To get to a `throw` is to crash, so its test is enough. */
function lastBefore(stack: string | undefined, taken: readonly Way[]): Way | undefined {
  for (const place of placesOf(gameFrames(framesOf(stack)))) {
    const [, file, line] = /^(.*):(\d+):\d+$/.exec(place) ?? [];
    const above = taken.filter((way) => way.file === file && way.line <= Number(line));
    const isOnLine = (way: Way): boolean => way.line === Number(line) && !/\bthrow\b/.test(way.text);
    const last = above.findLast((way) => !way.when || isOnLine(way));
    if (last) return last;
  }
  return undefined;
}
