/** Prints a verification: where it went wrong, what differs, and what to run next. */
import colors from "picocolors";
import type { CrashReport } from "../../src/replay/crash.ts";
import type { Divergence } from "../../src/replay/verify.ts";
import type { Stop } from "../processes/game-process.ts";
import type { Refusal, RunResult, Stopped, VerifyResult } from "../replays/verify-file.ts";
import { differenceLines, valueWords } from "./differences.ts";
import { gameFrames } from "./game-frames.ts";
import { atWords, command, counted, duration, indent, number, outcomeWords, plain, table } from "./words.ts";

const STACK_LINES = 8;

/** `flags` are repeated in the commands that the report suggests. */
export function verifyLines(result: VerifyResult | Stopped, flags: readonly string[] = []): string[] {
  if (result.status === "refused") return refusalLines(result);
  if (result.status === "stopped") return [`${colors.red("FAIL")} ${plain(result.file)}`, `  ${stopWords(result)}`];
  const { file, ticks, outcome, recorded } = result;
  if (!result.ok) {
    return [`${colors.red("FAIL")} ${plain(file)}`, ...indent([...failureLines(result), ...nextSteps(result, flags)])];
  }
  const passed = `${colors.green("PASS")} ${plain(file)}  ${counted(ticks, "tick")} compared, ${outcomeWords(outcome)}`;
  const notes = result.overrides.map(
    ({ name, value, default: usual }) =>
      `played with ${plain(name)} ${valueWords(value)}; the game's default is ${valueWords(usual)}`,
  );
  if (recorded.crash) notes.push(`the current code no longer crashes at tick ${number(recorded.crash.tick)}`);
  return [passed, ...indent(notes)];
}

export function refusalLines({ file, error }: Refusal): string[] {
  return [`${colors.red("ERROR")} ${plain(file)}`, `  ${plain(error)}`];
}

export function stopWords(stop: Stop): string {
  return `the game ${plain(stop.reason)} ${atWords(stop)}`;
}

export function failureLines(result: RunResult): string[] {
  const { divergence, crash, recorded, startVersion } = result;
  const lines = divergence ? divergenceLines(result, divergence) : [];
  if (startVersion) {
    lines.push(
      `its start state is from version ${startVersion.recorded} of the game, which is now at ${startVersion.current}`,
    );
  }
  if (crash) {
    const isRecorded = recorded.crash?.tick === crash.tick && recorded.crash.system === crash.system;
    return [...lines, ...(isRecorded ? ["the recorded crash happens again"] : []), ...crashLines(crash)];
  }
  if (recorded.crash) return [...lines, `the current code no longer crashes at tick ${number(recorded.crash.tick)}`];
  return [...lines, endingWords(result)];
}

export function crashLines({ tick, system, message, stack = "" }: CrashReport): string[] {
  const frames = stack.split("\n").filter((line) => /^\s+at /.test(line));
  return [
    `the system ${plain(JSON.stringify(system))} threw at tick ${number(tick)}: ${plain(message)}`,
    ...gameFrames(frames)
      .slice(0, STACK_LINES)
      .map((frame) => `  ${plain(frame.trim())}`),
  ];
}

export function endingWords({ outcome, endsAsRecorded, endTick, recorded }: RunResult): string {
  if (endsAsRecorded)
    return outcome ? `the run still ends in ${outcomeWords(outcome)}` : "the run still has no outcome";
  const now = outcome ? `${outcomeWords(outcome)} at tick ${number(endTick)}` : "no outcome when its input runs out";
  return `the run no longer ends as recorded: it had ${outcomeWords(recorded.outcome)}, and now has ${now}`;
}

export function summaryLine(results: readonly (VerifyResult | Stopped)[]): string {
  const passed = results.filter(({ ok }) => ok).length;
  const ticks = results.reduce((sum, result) => sum + ("ticks" in result ? result.ticks : 0), 0);
  return `${number(passed)} of ${counted(results.length, "replay")} passed; ${counted(ticks, "tick")} compared`;
}

function divergenceLines({ recorded, endTick }: RunResult, { tick, keyframe }: Divergence): string[] {
  const head = `diverged at tick ${number(tick)} of ${number(recorded.lastTick)} (${duration(tick, recorded.tickRate)})`;
  if (!keyframe) return [head];
  const at = `tick ${number(keyframe.tick)}`;
  if (!keyframe.differences) return [head, `the next keyframe, ${at}, is damaged and cannot be compared`];
  if (keyframe.differences.length === 0) {
    const note =
      keyframe.tick === tick
        ? "yet the keyframe of that tick matches: was the file edited?"
        : `the states agree again by the next keyframe, ${at}`;
    return [head, note];
  }
  const early = endTick < keyframe.tick ? ` (this run ended at tick ${number(endTick)})` : "";
  return [head, `at the next keyframe, ${at}${early}:`, ...indent(differenceLines(keyframe.differences))];
}

function nextSteps(
  { file, divergence, crash, endsAsRecorded, mayRepair, tick = 0 }: RunResult,
  flags: readonly string[],
): string[] {
  const steps = divergence
    ? [
        ["see the cause:", command("diff", file, ...flags)],
        ["if no code changed:", command("audit", file, ...flags)],
      ]
    : [["see the state before it:", command("inspect", file, "--at", String(Math.max(tick - 1, 0)), ...flags)]];
  const repair = mayRepair && !endsAsRecorded ? ["--repair"] : [];
  if (!crash) steps.push(["if intended:", command("update", file, ...repair, ...flags)]);
  return table(steps);
}
