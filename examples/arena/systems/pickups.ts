/** Loot lies where an enemy fell, flies to a player who comes near, and fades if none does. What a level placed stays put. */
import type { Context, Point, Values } from "ticktape";
import { having } from "ticktape";
import { clamp, lengthOf } from "../geometry.ts";
import {
  HEIGHT,
  Loot,
  MAX_HEALTH,
  Pickup,
  type PickupKind,
  Player,
  PlayerClock,
  Position,
  Team,
  WIDTH,
} from "../state.ts";
import { stopTime } from "./time-stop.ts";

const COIN_CHANCE = 0.5;
const HEART_CHANCE = 0.04;
const LIFE_TICKS = 600;
const SCATTER = 20;
const REACH = 22;
const MAGNET_RANGE = 90;
const MAGNET_SPEED = 480;

export function dropLoot({ world, time, rng: root }: Context, at: Point, coins: number): void {
  const rng = root.fork("loot");
  const drop = (kind: "gold" | "heart"): void => {
    const x = clamp(at.x + rng.int(-SCATTER, SCATTER), 0, WIDTH);
    const y = clamp(at.y + rng.int(-SCATTER, SCATTER), 0, HEIGHT);
    world.spawn(Position({ x, y }), Pickup({ kind }), Loot({ fadesAt: time.after(LIFE_TICKS) }));
  };
  for (let coin = 0; coin < coins; coin++) if (rng.chance(COIN_CHANCE)) drop("gold");
  if (rng.chance(HEART_CHANCE)) drop("heart");
}

export function collectPickups(context: Context): void {
  const { world, time } = context;
  const { dt } = time.of(PlayerClock);
  world.each([Position, Player], ({ x: playerX, y: playerY }, player) => {
    world.columns([Position, having(Pickup)], ({ x, y }, rows, entities) => {
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        const dx = playerX - x[row];
        const dy = playerY - y[row];
        const gap = lengthOf(dx, dy);
        if (gap > MAGNET_RANGE) continue;
        if (gap > REACH) {
          if (!world.has(entities[row], Loot)) continue;
          // The pull fades with distance, so the nearer of two players wins the tug.
          const step = MAGNET_SPEED * dt * (1 - gap / MAGNET_RANGE / 2);
          x[row] += (dx / gap) * step;
          y[row] += (dy / gap) * step;
          continue;
        }
        const kind = world.get(entities[row], Pickup)?.kind;
        if (kind) take(context, player, kind);
        world.despawn(entities[row]);
      }
    });
  });
}

function take(context: Context, player: Values<typeof Player.fields>, kind: PickupKind): void {
  context.emit("pickup", { seat: player.seat, kind });
  if (kind === "gold") context.world.resource(Team).gold++;
  else if (kind === "heart") player.health = Math.min(player.health + 1, MAX_HEALTH);
  else stopTime(context);
}

export function fadeLoot({ world, time: { now } }: Context): void {
  world.columns([Loot], ({ fadesAt }, rows, entities) => {
    for (let index = 0; index < rows.length; index++) {
      if (now >= fadesAt[rows[index]]) world.despawn(entities[rows[index]]);
    }
  });
}
