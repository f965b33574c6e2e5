/** Turns the lines of a file back into a stream, refusing by line whatever is out of order or out of range. */

import type { Json, JsonObject } from "../../core/index.ts";
import { AXIS_STEPS, POINTER_STEPS } from "../../core/internal.ts";
import {
  expectArray,
  expectInteger,
  expectWithin,
  fail,
  fromPortable,
  MAX_POINTER,
  refuse,
  refuseName,
} from "../../values/internal.ts";
import { conform } from "./conform.ts";
import { inStreamOrder, MAX_REPLAY_ACTIONS, type TimedAction } from "./replay.ts";
import { type ActionLine, actionLines } from "./schema.ts";

type RunLine = Extract<ActionLine, { 1: "axis-run" | "pointer-run" }>;

export function readActions(lines: readonly unknown[], firstTick: number, lastTick: number): TimedAction[] {
  expectWithin(countActions(lines), MAX_REPLAY_ACTIONS, "actions", "actions");
  const actions: TimedAction[] = [];
  let previousTick = firstTick;
  for (const [index, data] of lines.entries()) {
    const place = `actions[${index}]`;
    const line = checkLine(data, place);
    const [tick] = line;
    if (tick < previousTick) {
      const after = index === 0 ? "the replay starts at" : "the line above has";
      fail("bad-replay", `${place}: tick ${tick} is out of order; ${after} tick ${previousTick}`);
    }
    previousTick = tick;
    for (const action of actionsOf(line, place)) {
      if (action.tick > lastTick) fail("bad-replay", `${place}: tick ${action.tick} is past the end, tick ${lastTick}`);
      actions.push(action);
    }
  }
  return inStreamOrder(actions);
}

/** A sample is two characters in a file and an object in memory, so they are counted before any is made. */
function countActions(lines: readonly unknown[]): number {
  let count = 0;
  for (const line of lines) {
    const samples: unknown = Array.isArray(line) ? line[3] : undefined;
    if (typeof samples !== "string") count++;
    else for (const sample = /[\d,-]+/g; sample.test(samples); ) count++;
  }
  return count;
}

function checkLine(data: unknown, place: string): ActionLine {
  const [, type] = expectArray(data, place);
  if (typeof type !== "string" || !Object.hasOwn(actionLines, type)) {
    refuseName("type of action", type, Object.keys(actionLines), place);
  }
  return conform(actionLines[type as keyof typeof actionLines], data, place);
}

function actionsOf(line: ActionLine, place: string): Iterable<TimedAction> {
  const [tick, , name] = line;
  switch (line[1]) {
    case "press":
    case "release":
      return [{ tick, type: line[1], name, player: line[3] ?? 0 }];
    case "axis":
      return [{ tick, type: "axis", name, player: line[4] ?? 0, value: line[3] }];
    case "pointer":
      return [{ tick, type: "pointer", name, player: line[5] ?? 0, x: line[3], y: line[4] }];
    case "intent":
      fromPortable(line[3], `the payload of ${place}`);
      return [{ tick, type: "intent", name, player: line[4] ?? 0, payload: line[3] as JsonObject }];
    case "pose":
      fromPortable(line[3], `the arguments of ${place}`);
      return [{ tick, type: "pose", name, args: line[3] as Json[] }];
    case "axis-run":
    case "pointer-run":
      return samplesOf(line, place);
  }
}

function* samplesOf([firstTick, type, name, samples, player = 0]: RunLine, place: string): Iterable<TimedAction> {
  let tick = firstTick - 1;
  for (const [sample] of samples.matchAll(/\S+/g)) {
    tick++;
    if (sample === ".") continue;
    const here = `${place}: the sample for tick ${tick}`;
    if (type === "axis-run") {
      if (!/^-?\d+$/.test(sample)) refuse(here, 'an integer or "."', sample);
      yield { tick, type: "axis", name, player, value: unitsOf(sample, AXIS_STEPS, 1, here) };
    } else {
      if (!/^-?\d+,-?\d+$/.test(sample)) refuse(here, 'two integers such as "10,-3", or "."', sample);
      const [x, y] = sample.split(",").map((part) => unitsOf(part, POINTER_STEPS, MAX_POINTER, here));
      yield { tick, type: "pointer", name, player, x, y };
    }
  }
}

function unitsOf(steps: string, perUnit: number, limit: number, place: string): number {
  return expectInteger(Number(steps), place, -limit * perUnit, limit * perUnit) / perUnit;
}
