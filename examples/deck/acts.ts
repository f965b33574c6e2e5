/** The three acts, as data. Each has its own pile of hazards, and each is harsher than the last. */

/** What a night takes, on top of the upkeep. */
export interface Hazard {
  readonly name: string;
  readonly wounds: number;
  readonly cold: number;
  readonly hunger: number;
}

export const HAZARDS: { readonly [letter: string]: Hazard } = {
  c: { name: "Clear skies", wounds: 0, cold: 0, hunger: 0 },
  s: { name: "Sleet", wounds: 0, cold: 2, hunger: 0 },
  r: { name: "Ravens", wounds: 0, cold: 0, hunger: 2 },
  w: { name: "Lone wolf", wounds: 3, cold: 0, hunger: 0 },
  g: { name: "Gale", wounds: 0, cold: 3, hunger: 0 },
  f: { name: "Rockfall", wounds: 4, cold: 0, hunger: 0 },
  v: { name: "Wolverine", wounds: 2, cold: 0, hunger: 3 },
  b: { name: "Blizzard", wounds: 0, cold: 4, hunger: 1 },
  x: { name: "Crevasse", wounds: 4, cold: 2, hunger: 0 },
  p: { name: "Polar bear", wounds: 5, cold: 0, hunger: 3 },
};

export const ACTS = [
  { name: "forest", hazards: "ccsrw" },
  { name: "ridge", hazards: "csgfv" },
  { name: "glacier", hazards: "gvbxp" },
] as const;
