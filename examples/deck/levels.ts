/** Twelve trails, from a stroll to a long shot. */
import type { Values } from "ticktape";
import type { trailFields } from "./state.ts";

export const LEVELS: { readonly [name: string]: Values<typeof trailFields> } = {
  "first-frost": { actMiles: 10, lastDay: 16, beacon: 5, supplies: 12, wounds: -1, cold: -1, hunger: -1 },
  "trappers-path": { actMiles: 12, lastDay: 16, beacon: 6, supplies: 12, wounds: -1, cold: 0, hunger: -1 },
  "birch-hollow": { actMiles: 12, lastDay: 16, beacon: 6, supplies: 10, wounds: -1, cold: 0, hunger: 0 },
  "frozen-lake": { actMiles: 12, lastDay: 15, beacon: 8, supplies: 10, wounds: 0, cold: 0, hunger: 0 },
  "wolf-country": { actMiles: 12, lastDay: 16, beacon: 6, supplies: 11, wounds: 1, cold: 0, hunger: 0 },
  "lean-season": { actMiles: 12, lastDay: 16, beacon: 6, supplies: 11, wounds: 0, cold: 0, hunger: 1 },
  "north-face": { actMiles: 12, lastDay: 16, beacon: 8, supplies: 10, wounds: 0, cold: 1, hunger: 0 },
  "long-portage": { actMiles: 18, lastDay: 19, beacon: 9, supplies: 8, wounds: 0, cold: 0, hunger: 0 },
  "early-tide": { actMiles: 13, lastDay: 12, beacon: 8, supplies: 10, wounds: 0, cold: 0, hunger: 0 },
  "bear-pass": { actMiles: 13, lastDay: 16, beacon: 8, supplies: 10, wounds: 2, cold: 0, hunger: 0 },
  "polar-night": { actMiles: 13, lastDay: 16, beacon: 8, supplies: 10, wounds: 1, cold: 1, hunger: 1 },
  whiteout: { actMiles: 15, lastDay: 16, beacon: 10, supplies: 9, wounds: 2, cold: 1, hunger: 1 },
};
