/** Everything that the arena keeps. Lengths are world units, speeds are per second, and timers count ticks down. */
import { component, field, resource } from "ticktape";

export const WIDTH = 960;
export const HEIGHT = 640;
export const PLAYER_RADIUS = 10;
export const SHOT_RADIUS = 4;
export const MAX_HEALTH = 6;

const enemyKind = field.enum("chaser", "shooter", "tank", "boss");
export type EnemyKind = typeof enemyKind.initial;

export const Position = component("Position", { x: field.f64, y: field.f64 });
export const Velocity = component("Velocity", { x: field.f64, y: field.f64 });

export const Player = component("Player", {
  /** Whose actions move it. */
  seat: field.i32,
  health: field.i32.default(MAX_HEALTH),
  reloadTicks: field.i32,
  dashTicks: field.i32,
  /** No hit lands until this runs out. */
  shieldTicks: field.i32,
});
/** How many of each upgrade a player has bought. */
export const Upgrades = component("Upgrades", { spread: field.i32, rapid: field.i32, power: field.i32 });

export const Enemy = component("Enemy", { kind: enemyKind, health: field.i32, radius: field.f64 });
/** Closes in to `range` of the nearest player, drifting sideways by `swerve` so that a crowd fans out. */
export const Hunter = component("Hunter", { speed: field.f64, range: field.f64, swerve: field.f64 });
export const Gun = component("Gun", { reloadTicks: field.i32 });

export const PlayerShot = component("PlayerShot", { damage: field.i32 });
export const EnemyShot = component("EnemyShot", { from: enemyKind });
export const Pickup = component("Pickup", { kind: field.enum("gold", "heart"), lifeTicks: field.i32 });

/** Shared by the players. */
export const Team = resource("Team", { gold: field.i32, score: field.i32 });

export const Wave = resource("Wave", {
  /** From 1, and 0 before the first. */
  number: field.i32,
  size: field.i32,
  spawned: field.i32,
  /** Until the next wave comes, whether or not this one is beaten. */
  leftTicks: field.i32.default(60),
});

/** A resource and not constants, so that a level can set its own pace. */
export const WaveTuning = resource("WaveTuning", {
  firstSize: field.i32.default(16),
  growth: field.i32.default(14),
  lengthTicks: field.i32.default(840),
  /** The last part of a wave, in which nothing spawns. */
  lullTicks: field.i32.default(240),
  bossEvery: field.i32.default(3),
  maxEnemies: field.i32.default(150),
});
