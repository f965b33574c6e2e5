/** All of the colony's state, its one action and its config. */
import { action, type Context, component, field, resource } from "ticktape";

export const WIDTH = 56;
export const HEIGHT = 32;
export const CAMP = { x: WIDTH / 2, y: HEIGHT / 2, radius: 4 };
export const BAG_SIZE = 3;
export const TICK_RATE = 10;

export const ORES = ["iron", "gold"] as const;
export type Ore = (typeof ORES)[number];
const ore = field.enum(...ORES);
const tile = field.enum("dirt", "floor", "granite", ...ORES);
export type Tile = typeof tile.initial;

const cell = { x: field.int(0, WIDTH - 1), y: field.int(0, HEIGHT - 1) };

// Three resources, so that a change to one layer rebuilds only what is derived from that layer.
export const Terrain = resource("Terrain", { tiles: field.grid(tile, WIDTH, HEIGHT) });
export const Fog = resource("Fog", { lit: field.grid(field.bool, WIDTH, HEIGHT) });
export const Orders = resource("Orders", { marks: field.grid(field.enum("none", "open", "taken"), WIDTH, HEIGHT) });

export const Stock = resource("Stock", {
  mined: field.map(ore, field.i32),
  delivered: field.map(ore, field.i32),
});

export const Position = component("Position", cell);
export const Bag = component("Bag", { items: field.list(field.record({ ore, count: field.int(1, BAG_SIZE) })) });
/** The first job is in hand. `effort` is the ticks that have gone into it. */
export const Jobs = component("Jobs", {
  queue: field.list(field.record({ kind: field.enum("dig", "haul"), ...cell, effort: field.i32 })),
});

/** Marks these cells for digging, or takes their marks away. */
export const Mark = action.intent("mark", { cells: field.list(field.record(cell)), erase: field.bool });

export const config = {
  miners: field.int(1, 1000).default(200),
  quota: field.record({ iron: field.int(1).default(40), gold: field.int(1).default(12) }),
  /** How long the lamps burn. */
  seconds: field.int(1).default(90),
};
export type ColonyContext = Context<typeof config>;

/** How many ticks a tile takes to dig. The others cannot be dug. */
export const HARDNESS: { readonly [T in Tile]?: number } = { dirt: 12, iron: 20, gold: 30 };

export function isOre(tile: Tile): tile is Ore {
  return ORES.some((ore) => ore === tile);
}

export function loadOf(items: Iterable<{ readonly count: number }>): number {
  let load = 0;
  for (const { count } of items) load += count;
  return load;
}
