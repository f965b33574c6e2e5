/** Clocks as integers. One that has always run at scale 1 has no entry, so it costs nothing and moves no hash. */

import { expectInteger, expectObject, refuse, refuseName } from "../../values/internal.ts";
import { GAME_CLOCK } from "./clock.ts";
import type { KernelGame } from "./state.ts";

/** Parts of a tick. Every scale with four decimals, and every fraction from a half to a tenth, is a whole number of them. */
export const TICK_PARTS = 2_520_000;
const MAX_SCALE = 100;

export type ClockState = {
  readonly scale: number;
  /** How far it is ahead of the sim's tick, in parts. */
  readonly lead: number;
};

export type Clocks = { readonly [name: string]: ClockState };

export const NO_CLOCKS: Clocks = Object.freeze({});
const IN_STEP: ClockState = { scale: 1, lead: 0 };

export function clockIn(clocks: Clocks, name: string): ClockState {
  return clocks !== NO_CLOCKS && Object.hasOwn(clocks, name) ? clocks[name] : IN_STEP;
}

/** One tick later. The same object if every clock runs at scale 1, which keeps its digest cached. */
export function advanced(clocks: Clocks): Clocks {
  if (clocks === NO_CLOCKS || Object.values(clocks).every(({ scale }) => scale === 1)) return clocks;
  return mapped(clocks, ({ scale, lead }) => ({ scale, lead: lead + Math.round(scale * TICK_PARTS) - TICK_PARTS }));
}

export function withScale(clocks: Clocks, name: string, scale: number): Clocks {
  const old = clockIn(clocks, name);
  const checked = checkScale(scale, "a time scale");
  return checked === old.scale
    ? clocks
    : mapped({ ...clocks, [name]: { scale: checked, lead: old.lead } }, (clock) => clock);
}

export function atNormalSpeed(clocks: Clocks): Clocks {
  return mapped(clocks, ({ lead }) => ({ scale: 1, lead }));
}

export function checkClockName(game: KernelGame, name: unknown): string {
  const names = [GAME_CLOCK, ...game.clocks.map((clock) => clock.name)];
  return names.find((known) => known === name) ?? refuseName("clock", name, names);
}

export function readClocks(game: KernelGame, data: unknown, tick: number): Clocks {
  return mapped(expectObject(data, "clocks") as Clocks, (clock, name) => {
    const place = `clocks.${checkClockName(game, name)}`;
    const { scale, lead } = expectObject(clock, place, ["scale", "lead"]);
    return {
      scale: checkScale(scale, `${place}.scale`),
      lead: expectInteger(lead, `${place}.lead`, -tick * TICK_PARTS, (MAX_SCALE - 1) * tick * TICK_PARTS),
    };
  });
}

function checkScale(scale: unknown, place: string): number {
  if (typeof scale !== "number" || !(scale >= 0 && scale <= MAX_SCALE))
    refuse(place, `a number from 0 to ${MAX_SCALE}`, scale);
  return Math.round(scale * TICK_PARTS) / TICK_PARTS + 0;
}

function mapped(clocks: Clocks, change: (clock: ClockState, name: string) => ClockState): Clocks {
  const entries = Object.keys(clocks)
    .sort()
    .map((name) => [name, change(clocks[name], name)] as const)
    .filter(([, { scale, lead }]) => scale !== 1 || lead !== 0);
  return entries.length === 0 ? NO_CLOCKS : Object.fromEntries(entries);
}
