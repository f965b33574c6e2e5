/** Compares two saves or two replays. The files alone give an answer; a game that reproduces both makes it exact. */
import type { Snapshot } from "../../src/core/index.ts";
import { diffSnapshots } from "../../src/core/internal.ts";
import type { Replay, TimedAction } from "../../src/replay/index.ts";
import {
  eventMismatches,
  firstMismatch,
  firstTickOf,
  lastTickOf,
  recordedTrace,
  unpackKeyframe,
} from "../../src/replay/internal.ts";
import { attempt, messageOf, unlessThrows } from "../../src/values/internal.ts";
import { readReplayOrSave } from "../host/files/replay-or-save.ts";
import { flagsToRepeat } from "../host/flags/command.ts";
import { withGameOf } from "../host/revisions/chosen-revision.ts";
import { compareRuns, partingTick, type RunDifferences } from "../host/revisions/compare-runs.ts";
import type { Diff } from "../host/revisions/result.ts";
import { both, Side } from "../host/revisions/side.ts";
import { headerDifferences, unsharedIn } from "../host/revisions/unshared.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { command } from "../host/terminal/words.ts";
import type { DiffOptions } from "./diff-revision.ts";

/** A file has checks of its events, and not the events themselves. */
const UNLISTED = { onlyA: [], onlyB: [], counts: [] };

export async function diffFiles(files: readonly string[], options: DiffOptions): Promise<Diff> {
  const [a, b] = files.map(readReplayOrSave);
  if (a.save && b.save && options.revision !== undefined)
    throw new UsageError("--revision chooses the code that runs, and two saves are compared without any");
  if (a.save && b.save) return diffSaves(files, [a.save, b.save]);
  if (a.replay && b.replay) return diffReplays(files, [a.replay, b.replay], options);
  const [save, replay] = a.save ? files : files.toReversed();
  throw new UsageError(`${save} is a save and ${replay} is a replay; name two of one kind`);
}

function diffSaves(files: readonly string[], saves: readonly Snapshot[]): Diff {
  const header = headerDifferences(saves.map(({ game, tickRate, pending }) => ({ game, tickRate, pending })));
  const differences = diffSnapshots(saves[0], saves[1]);
  const [a, b] = saves.map(({ tick, outcome }, index) => ({ name: files[index], endTick: tick, outcome, crash: null }));
  return { kind: "saves", same: header.length + differences.length === 0, a, b, header, differences, notes: [] };
}

async function diffReplays(files: readonly string[], replays: readonly Replay[], options: DiffOptions): Promise<Diff> {
  const [left, right] = replays;
  const [traceA, traceB] = replays.map(recordedTrace);
  const tick = partingTick(traceA, traceB);
  const eventTicks = eventMismatches(traceA, traceB);
  const journal =
    eventTicks.length > 0 ? { firstTick: eventTicks[0], ticks: eventTicks.length, ...UNLISTED } : undefined;
  const header = headerDifferences(
    replays.map((replay) => {
      const { game, tickRate, seed, level, crash, expected } = replay;
      // A run may have left its first level by the time that the other file begins.
      const opening = firstTickOf(left) === firstTickOf(right) && { level };
      const ticks = { firstTick: firstTickOf(replay), lastTick: lastTickOf(replay) };
      // These follow from another length or from any tick that differs, and are news only otherwise.
      const ending = tick === undefined &&
        lastTickOf(left) === lastTickOf(right) && { outcome: expected.outcome, finalHash: expected.finalHash, crash };
      return { game, tickRate, seed, ...opening, config: wholeConfigOf(replay), ...ticks, ...ending };
    }),
  );
  const inputs = unsharedIn(coveredActions(left, right), coveredActions(right, left));
  const [a, b] = replays.map((replay, index) => {
    return { name: files[index], endTick: lastTickOf(replay), outcome: replay.expected.outcome, crash: replay.crash };
  });
  const same = tick === undefined && header.length === 0 && !inputs && !journal;
  const read: Diff = { kind: "replays", same, a, b, header, inputs, tick, differences: [], journal, notes: [] };
  if (Math.max(...replays.map(firstTickOf)) > Math.min(...replays.map(lastTickOf)))
    return { ...read, notes: ["the files have no tick in common, so no state or input was compared"] };
  if (tick === undefined && !journal) return read;

  const run = await runBoth(files, replays, options);
  if (!("reason" in run)) return { ...read, ...run };
  const advice = run.strays === undefined ? [] : [auditAdvice(run.strays, options)];
  if (tick === undefined) return { ...read, notes: [`the events are not known: ${run.reason}`, ...advice] };
  const { notes = [], ...atKeyframe } = keyframeDiff(replays, tick);
  return { ...read, ...atKeyframe, notes: [`the system is not known: ${run.reason}`, ...notes, ...advice] };
}

/** A file that begins at tick 0 lists only the values that were chosen. Its states have them all. */
function wholeConfigOf({ config, expected: { keyframes } }: Replay): Replay["config"] {
  return { ...unlessThrows(() => unpackKeyframe(keyframes[0]).config), ...config };
}

/** The actions of `replay` at the ticks of which `other` can tell. One that stops sooner lacks those of its last tick. */
function coveredActions(replay: Replay, other: Replay): TimedAction[] {
  const first = Math.max(firstTickOf(replay), firstTickOf(other));
  const [sooner, later] = [replay, other].toSorted((a, b) => lastTickOf(a) - lastTickOf(b));
  const isLastWhole = sooner.crash !== null || lastTickOf(sooner) === lastTickOf(later);
  const last = lastTickOf(sooner) - (isLastWhole ? 0 : 1);
  return replay.actions.filter(({ tick }) => tick >= first && tick <= last);
}

function auditAdvice(file: string, options: DiffOptions): string {
  const audit = command("audit", file, ...flagsToRepeat(options));
  return `if this code recorded it, the game has hidden state or input; find it with: ${audit}`;
}

interface Unexplained {
  readonly reason: string;
  /** The file that the game does not reproduce. */
  readonly strays?: string;
}

/** Returns the reason if running the game cannot explain these two files. */
async function runBoth(
  files: readonly string[],
  replays: readonly Replay[],
  options: DiffOptions,
): Promise<RunDifferences | Unexplained> {
  const [{ id }, other] = replays.map(({ game }) => game);
  if (id !== other.id) return { reason: "the replays are of different games" };
  try {
    return await withGameOf(files[0], replays[0], options, async ({ module }, copy) => {
      const code = copy?.label ?? "the current code";
      const [a, b] = replays.map((replay, index) => new Side(files[index], module, replay, options.runner));
      const runs = await both(a.run(), b.run());
      for (const [index, { trace }] of runs.entries()) {
        const tick = firstMismatch(recordedTrace(replays[index]), trace);
        const strays = files[index];
        if (tick !== undefined) return { reason: `on ${code}, ${strays} diverges at tick ${tick}`, strays };
      }
      const found = await compareRuns([a, b], runs);
      return copy?.spelledLines(found) ?? found;
    });
  } catch (error) {
    // A game that was asked for by name has to work.
    if ((options.game ?? options.revision) !== undefined || !(error instanceof UsageError)) throw error;
    return { reason: messageOf(error) };
  }
}

function keyframeDiff(replays: readonly Replay[], from: number): Partial<Diff> {
  const [lefts, rights] = replays.map(({ expected }) => new Map(expected.keyframes.map((key) => [key.tick, key])));
  for (const [tick, left] of lefts) {
    const right = rights.get(tick);
    if (tick < from || !right) continue;
    const differences = attempt(() => diffSnapshots(unpackKeyframe(left), unpackKeyframe(right)));
    if (differences.ok) return { keyframeTick: tick, differences: differences.value };
    return { notes: [`a keyframe of tick ${tick} is damaged and cannot be compared`] };
  }
  return { notes: ["the files have no keyframe in common from that tick on"] };
}
