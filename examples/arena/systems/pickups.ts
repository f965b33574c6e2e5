/** Loot lies where an enemy fell, flies to a player who comes near, and fades if none does. */
import type { Context, Point, Rng, World } from "ticktape";
import { clamp, distance } from "../geometry.ts";
import { HEIGHT, MAX_HEALTH, Pickup, PLAYER_RADIUS, Player, Position, Team, WIDTH } from "../state.ts";

const COIN_CHANCE = 0.5;
const HEART_CHANCE = 0.04;
const LIFE_TICKS = 600;
const SCATTER = 20;
const MAGNET_RANGE = 90;
const MAGNET_SPEED = 360;

export function dropLoot(world: World, rng: Rng, at: Point, coins: number): void {
  const drop = (kind: "gold" | "heart"): void => {
    const x = clamp(at.x + rng.int(-SCATTER, SCATTER), 0, WIDTH);
    const y = clamp(at.y + rng.int(-SCATTER, SCATTER), 0, HEIGHT);
    world.spawn(Position({ x, y }), Pickup({ kind, lifeTicks: LIFE_TICKS }));
  };
  for (let coin = 0; coin < coins; coin++) if (rng.chance(COIN_CHANCE)) drop("gold");
  if (rng.chance(HEART_CHANCE)) drop("heart");
}

export function collectPickups({ world, time, emit }: Context): void {
  world.each([Position, Player], ({ x, y }, player) => {
    world.each([Position, Pickup], (position, pickup, entity) => {
      const gap = distance(position, { x, y });
      if (gap > MAGNET_RANGE) return;
      if (gap > PLAYER_RADIUS) {
        position.x += ((x - position.x) / gap) * MAGNET_SPEED * time.dt;
        position.y += ((y - position.y) / gap) * MAGNET_SPEED * time.dt;
        return;
      }
      if (pickup.kind === "gold") world.resource(Team).gold++;
      else player.health = Math.min(player.health + 1, MAX_HEALTH);
      emit("pickup", { seat: player.seat, kind: pickup.kind });
      world.despawn(entity);
    });
  });
}

export function fadePickups({ world }: Context): void {
  world.each([Pickup], (pickup, entity) => {
    if (--pickup.lifeTicks <= 0) world.despawn(entity);
  });
}
