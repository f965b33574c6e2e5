/** What sets each kind of enemy apart. */
import type { EnemyKind } from "./state.ts";

interface Species {
  readonly health: number;
  readonly radius: number;
  readonly speed: number;
  /** How far from its prey it likes to stay. */
  readonly range: number;
  readonly score: number;
  /** How many coins it may drop. */
  readonly coins: number;
  /** Fires `shots` at once, `gap` radians apart. */
  readonly gun?: { readonly shots: number; readonly gap: number; readonly speed: number; readonly reloadTicks: number };
}

export const BESTIARY: Readonly<Record<EnemyKind, Species>> = {
  chaser: { health: 2, radius: 10, speed: 115, range: 0, score: 10, coins: 1 },
  shooter: {
    health: 4,
    radius: 12,
    speed: 80,
    range: 280,
    score: 25,
    coins: 2,
    gun: { shots: 1, gap: 0, speed: 170, reloadTicks: 130 },
  },
  tank: { health: 24, radius: 22, speed: 50, range: 0, score: 60, coins: 5 },
  turret: {
    health: 30,
    radius: 16,
    speed: 0,
    range: 0,
    score: 100,
    coins: 6,
    gun: { shots: 3, gap: 0.35, speed: 130, reloadTicks: 200 },
  },
  boss: {
    health: 260,
    radius: 38,
    speed: 45,
    range: 220,
    score: 500,
    coins: 24,
    gun: { shots: 24, gap: Math.PI / 12, speed: 125, reloadTicks: 70 },
  },
};
