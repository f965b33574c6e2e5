/** Moves everything. The walls stop players and enemies, and swallow shots. */
import { type Context, having } from "ticktape";
import { clamp } from "../geometry.ts";
import {
  Enemy,
  EnemyShot,
  HEIGHT,
  PLAYER_RADIUS,
  Player,
  PlayerClock,
  PlayerShot,
  Position,
  Velocity,
  WIDTH,
} from "../state.ts";

export function movePlayers({ world, time }: Context): void {
  const { dt } = time.of(PlayerClock);
  world.each([Position, Velocity, Player], (position, velocity) => {
    position.x = clamp(position.x + velocity.x * dt, PLAYER_RADIUS, WIDTH - PLAYER_RADIUS);
    position.y = clamp(position.y + velocity.y * dt, PLAYER_RADIUS, HEIGHT - PLAYER_RADIUS);
  });
}

export function moveEnemies({ world, time: { dt } }: Context): void {
  world.columns([Position, Velocity, having(Enemy)], ({ x, y }, velocity, rows) => {
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      x[row] = clamp(x[row] + velocity.x[row] * dt, 0, WIDTH);
      y[row] = clamp(y[row] + velocity.y[row] * dt, 0, HEIGHT);
    }
  });
}

export function moveShots({ world, time }: Context): void {
  for (const Shot of [PlayerShot, EnemyShot]) {
    const { dt } = Shot === PlayerShot ? time.of(PlayerClock) : time;
    world.columns([Position, Velocity, having(Shot)], ({ x, y }, velocity, rows, entities) => {
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        x[row] += velocity.x[row] * dt;
        y[row] += velocity.y[row] * dt;
        if (x[row] < 0 || x[row] > WIDTH || y[row] < 0 || y[row] > HEIGHT) world.despawn(entities[row]);
      }
    });
  }
}
