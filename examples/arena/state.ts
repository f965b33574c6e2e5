/**
 * Everything that the arena keeps. Lengths are world units and speeds are per second. Nothing counts down: a field
 * that ends in `At` is a tick of the world's clock, or of `PlayerClock` where it says so.
 */
import { clock, component, field, resource } from "ticktape";

export const WIDTH = 960;
export const HEIGHT = 640;
export const PLAYER_RADIUS = 10;
export const SHOT_RADIUS = 4;
export const MAX_HEALTH = 6;
export const MAX_UPGRADE = 3;

/** Players and their shots run on this, and so carry on while the world's clock is stopped. */
export const PlayerClock = clock("players");

const enemyKind = field.enum("chaser", "shooter", "tank", "boss", "turret");
export type EnemyKind = typeof enemyKind.initial;
const pickupKind = field.enum("gold", "heart", "time-stop");
export type PickupKind = typeof pickupKind.initial;

export const Position = component("Position", { x: field.f64, y: field.f64 });
export const Velocity = component("Velocity", { x: field.f64, y: field.f64 });

/** Its ticks are those of `PlayerClock`. */
export const Player = component("Player", {
  /** Whose actions move it. */
  seat: field.i32,
  health: field.int(0, MAX_HEALTH).default(MAX_HEALTH),
  reloadedAt: field.i32,
  dashEndsAt: field.i32,
  dashReadyAt: field.i32,
  /** No hit lands before this. */
  shieldEndsAt: field.i32,
});

export const Enemy = component("Enemy", { kind: enemyKind, health: field.i32, radius: field.f64 });
/** Closes in to `range` of the nearest player, drifting sideways by `swerve` so that a crowd fans out. */
export const Hunter = component("Hunter", { speed: field.f64, range: field.f64, swerve: field.f64 });
export const Gun = component("Gun", { reloadedAt: field.i32 });
/** Stops bodies and swallows shots. */
export const Pillar = component("Pillar", { radius: field.f64 });

export const PlayerShot = component("PlayerShot", { damage: field.i32 });
export const EnemyShot = component("EnemyShot", { from: enemyKind });
export const Pickup = component("Pickup", { kind: pickupKind });
/** A pickup that an enemy dropped. One that a level placed has no `Loot`, and waits where it is. */
export const Loot = component("Loot", { fadesAt: field.i32 });

/** On `PlayerClock` for a player, and on the world's for an enemy. */
export const Walk = component("Walk", { startedAt: field.i32 });
/** On `PlayerClock`, so that a frozen enemy still shows each hit. */
export const Flash = component("Flash", { startedAt: field.i32 });
export const Explosion = component("Explosion", { startedAt: field.i32, radius: field.f64 });

/** Shared by the players, and kept from level to level, as are `Upgrades`. */
export const Team = resource("Team", { gold: field.int(0), score: field.i32 });
const owned = field.int(0, MAX_UPGRADE);
export const Upgrades = resource("Upgrades", { spread: owned, rapid: owned, power: owned });

/** On `PlayerClock`: a deadline on the clock that it stops would never come. */
export const TimeStop = resource("TimeStop", { endsAt: field.i32 });

export const Wave = resource("Wave", {
  /** From 1 in each level, and 0 before the first. */
  number: field.i32,
  size: field.i32,
  spawned: field.i32,
  /** When the next wave comes, whether or not this one is beaten. */
  nextAt: field.i32,
});

/** Opens once the level is beaten. `leavesAt` is on `PlayerClock`. */
export const Exit = resource("Exit", { open: field.bool, leavesAt: field.i32 });

/** Each level's file sets its own. */
export const WaveTuning = resource("WaveTuning", {
  firstSize: field.i32.default(16),
  growth: field.i32.default(14),
  lengthTicks: field.i32.default(840),
  /** The last part of a wave, in which nothing spawns. */
  lullTicks: field.i32.default(150),
  /** The shares of a wave that are not chasers. */
  shooters: field.f64,
  tanks: field.f64,
  bossEvery: field.i32.default(3),
  maxEnemies: field.i32.default(150),
});
