/** Turns a stream into the lines of a file: one per action, or one per run of an axis or pointer that keeps moving. */
import { AXIS_STEPS, POINTER_STEPS } from "../../core/internal.ts";
import { type AnalogAction, isAnalog, type TimedAction } from "./replay.ts";
import type { ActionLine } from "./schema.ts";

/** A keyboard changes an axis less often than this, and so keeps a readable line per change. */
const MAX_GAP_TICKS = 8;
const MIN_RUN_ACTIONS = 6;
const MAX_RUN_TICKS = 240;

export function writeActions(actions: readonly TimedAction[]): ActionLine[] {
  const runOf = findRuns(actions);
  const lines: ActionLine[] = [];
  for (const action of actions) {
    const run = runOf.get(action);
    const isPacked = run !== undefined && run.length >= MIN_RUN_ACTIONS;
    if (isPacked && run[0] !== action) continue;
    const line = isPacked ? runLine(run) : singleLine(action);
    lines.push((action.type === "pose" || action.player === 0 ? line : [...line, action.player]) as ActionLine);
  }
  return lines;
}

function findRuns(actions: readonly TimedAction[]): Map<TimedAction, AnalogAction[]> {
  const runOf = new Map<TimedAction, AnalogAction[]>();
  const openRuns = new Map<string, AnalogAction[]>();
  for (const action of actions) {
    if (!isAnalog(action)) continue;
    const control = `${action.player} ${action.type} ${action.name}`;
    const open = openRuns.get(control);
    const run = open && continues(open, action.tick) ? open : [];
    run.push(action);
    openRuns.set(control, run);
    runOf.set(action, run);
  }
  return runOf;
}

function continues(run: readonly AnalogAction[], tick: number): boolean {
  const gap = tick - run[run.length - 1].tick;
  return gap >= 1 && gap <= MAX_GAP_TICKS && tick - run[0].tick < MAX_RUN_TICKS;
}

function singleLine(action: TimedAction): unknown[] {
  const head = [action.tick, action.type, action.name];
  if (action.type === "pose") return [...head, action.args];
  if (action.type === "axis") return [...head, action.value];
  if (action.type === "pointer") return [...head, action.x, action.y];
  return action.type === "intent" ? [...head, action.payload] : head;
}

function runLine(run: readonly AnalogAction[]): unknown[] {
  const [{ tick, type, name }] = run;
  const samples = new Array<string>(run[run.length - 1].tick - tick + 1).fill(".");
  for (const action of run) {
    samples[action.tick - tick] =
      action.type === "axis"
        ? steps(action.value, AXIS_STEPS)
        : `${steps(action.x, POINTER_STEPS)},${steps(action.y, POINTER_STEPS)}`;
  }
  return [tick, `${type}-run`, name, samples.join(" ")];
}

/** Rounds as the input door does, for a value that someone typed into a file. */
function steps(value: number, perUnit: number): string {
  return String(Math.sign(value) * Math.round(Math.abs(value) * perUnit));
}
