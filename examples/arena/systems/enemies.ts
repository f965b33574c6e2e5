/** Enemies hunt the nearest player, and those with guns fire at them. */
import type { Context, Entity, Point, Rng } from "ticktape";
import { BESTIARY } from "../bestiary.ts";
import { angleTo, clamp, fan, lengthOf, nearest } from "../geometry.ts";
import { Enemy, type EnemyKind, EnemyShot, Gun, Hunter, Position, Velocity, Walk } from "../state.ts";
import { playerPositions } from "./players.ts";

/** The share of the way to its wanted velocity that an enemy turns in a tick. It is low, so a sidestep works. */
const AGILITY = 0.06;

export function spawnEnemy({ world, time }: Context, rng: Rng, kind: EnemyKind, at: Point): Entity {
  const { health, radius, speed, range, gun } = BESTIARY[kind];
  const enemy = world.spawn(
    Position(at),
    Velocity(),
    Enemy({ kind, health, radius }),
    Hunter({ speed: speed * (0.8 + 0.4 * rng.next()), range, swerve: 1.2 * (rng.next() - 0.5) }),
    Walk({ startedAt: time.now }),
  );
  if (gun) world.add(enemy, Gun({ reloadedAt: time.after(rng.int(60, 60 + gun.reloadTicks)) }));
  return enemy;
}

export function hunt({ world, time }: Context): void {
  const turn = AGILITY * time.scale;
  const players = playerPositions(world);
  world.columns([Position, Velocity, Hunter], ({ x, y }, velocity, { speed, range, swerve }, rows) => {
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const prey = nearest(players, x[row], y[row]);
      const dx = prey.x - x[row];
      const dy = prey.y - y[row];
      const gap = lengthOf(dx, dy) || 1;
      const advance = clamp((gap - range[row]) / 16, -1, 1);
      const pace = speed[row] / gap;
      velocity.x[row] += ((dx * advance - dy * swerve[row]) * pace - velocity.x[row]) * turn;
      velocity.y[row] += ((dy * advance + dx * swerve[row]) * pace - velocity.y[row]) * turn;
    }
  });
}

export function fireGuns({ world, time }: Context): void {
  const { now } = time;
  const loaded: Entity[] = [];
  world.columns([Gun], ({ reloadedAt }, rows, entities) => {
    for (let index = 0; index < rows.length; index++) {
      if (now >= reloadedAt[rows[index]]) loaded.push(entities[rows[index]]);
    }
  });
  for (const entity of loaded) {
    const position = world.get(entity, Position);
    const from = world.get(entity, Enemy)?.kind;
    const gun = from && BESTIARY[from].gun;
    if (!position || !gun) continue;
    world.add(entity, Gun({ reloadedAt: time.after(gun.reloadTicks) }));
    const angle = angleTo(position, nearest(playerPositions(world), position.x, position.y));
    for (const velocity of fan(angle, gun.shots, gun.gap, gun.speed)) {
      world.spawn(Position(position), Velocity(velocity), EnemyShot({ from }));
    }
  }
}
