/** Loot lies where an enemy fell, flies to a player who comes near, and fades if none does. */
import type { Context, Point, Rng, World } from "ticktape";
import { having } from "ticktape";
import { clamp, lengthOf } from "../geometry.ts";
import { HEIGHT, MAX_HEALTH, Pickup, PLAYER_RADIUS, Player, Position, Team, WIDTH } from "../state.ts";

const COIN_CHANCE = 0.5;
const HEART_CHANCE = 0.04;
const LIFE_TICKS = 600;
const SCATTER = 20;
const MAGNET_RANGE = 90;
const MAGNET_SPEED = 480;

export function dropLoot(world: World, rng: Rng, at: Point, coins: number): void {
  const drop = (kind: "gold" | "heart"): void => {
    const x = clamp(at.x + rng.int(-SCATTER, SCATTER), 0, WIDTH);
    const y = clamp(at.y + rng.int(-SCATTER, SCATTER), 0, HEIGHT);
    world.spawn(Position({ x, y }), Pickup({ kind, lifeTicks: LIFE_TICKS }));
  };
  for (let coin = 0; coin < coins; coin++) if (rng.chance(COIN_CHANCE)) drop("gold");
  if (rng.chance(HEART_CHANCE)) drop("heart");
}

export function collectPickups({ world, time: { dt }, emit }: Context): void {
  world.each([Position, Player], ({ x: playerX, y: playerY }, player) => {
    world.columns([Position, having(Pickup)], ({ x, y }, rows, entities) => {
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        const dx = playerX - x[row];
        const dy = playerY - y[row];
        const gap = lengthOf(dx, dy);
        if (gap > MAGNET_RANGE) continue;
        if (gap > PLAYER_RADIUS) {
          // The pull fades with distance, so the nearer of two players wins the tug.
          const step = MAGNET_SPEED * dt * (1 - gap / MAGNET_RANGE / 2);
          x[row] += (dx / gap) * step;
          y[row] += (dy / gap) * step;
          continue;
        }
        const kind = world.get(entities[row], Pickup)?.kind;
        if (kind === "gold") world.resource(Team).gold++;
        else player.health = Math.min(player.health + 1, MAX_HEALTH);
        emit("pickup", { seat: player.seat, kind });
        world.despawn(entities[row]);
      }
    });
  });
}

export function fadePickups({ world }: Context): void {
  world.columns([Pickup], ({ lifeTicks }, rows, entities) => {
    for (let index = 0; index < rows.length; index++) {
      if (--lifeTicks[rows[index]] <= 0) world.despawn(entities[rows[index]]);
    }
  });
}
