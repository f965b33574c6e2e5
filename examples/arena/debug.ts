/** What tests and tools may arrange and ask. A pose sets up what play could, and leaves the outcome to the ticks. */
import { type Context, type ReadContext, valuesOf } from "ticktape";
import { framesOf } from "./animations.ts";
import type { ArenaContext } from "./config.ts";
import { clamp } from "./geometry.ts";
import {
  Enemy,
  type EnemyKind,
  HEIGHT,
  PLAYER_RADIUS,
  Player,
  PlayerClock,
  Position,
  Team,
  TimeStop,
  Upgrades,
  Wave,
  WIDTH,
} from "./state.ts";
import { spawnEnemy } from "./systems/enemies.ts";
import { blockBodies } from "./systems/pillars.ts";

export const poses = {
  /** As near to the point as walls and pillars allow. */
  placePlayer(context: Context, x: number, y: number, seat = 0): void {
    const { world } = context;
    const at = {
      x: clamp(x, PLAYER_RADIUS, WIDTH - PLAYER_RADIUS),
      y: clamp(y, PLAYER_RADIUS, HEIGHT - PLAYER_RADIUS),
    };
    world.add(world.named(`player-${seat}`), Position(at));
    blockBodies(context);
  },
  /** Never below 1: only a hit takes the last. */
  setHealth({ world }: Context, health: number, seat = 0): void {
    const entity = world.named(`player-${seat}`);
    const player = world.get(entity, Player);
    world.add(entity, Player({ ...(player && valuesOf(player)), health: Math.max(health, 1) }));
  },
  setGold({ world }: Context, gold: number): void {
    world.resource(Team).gold = gold;
  },
  /** Turrets come from a level's file alone. */
  spawnEnemy(context: Context, kind: Exclude<EnemyKind, "turret">, x: number, y: number): void {
    spawnEnemy(context, context.rng.fork("poses"), kind, { x: clamp(x, 0, WIDTH), y: clamp(y, 0, HEIGHT) });
    blockBodies(context);
  },
  /** As if the level's last wave had all come in. Whatever is alive is still to be beaten. */
  skipWaves({ world, config }: ArenaContext): void {
    const wave = world.resource(Wave);
    wave.number = config.waves;
    wave.spawned = wave.size;
  },
};

export const readings = {
  /** `null` while that player is down. */
  player(context: ReadContext, seat = 0) {
    const { world } = context;
    const entity = world.named(`player-${seat}`);
    const at = world.get(entity, Position);
    const health = world.get(entity, Player)?.health;
    return at ? { x: at.x, y: at.y, health, frames: framesOf(context, entity) } : null;
  },
  enemies(context: ReadContext) {
    const { world } = context;
    return world.entities([Enemy]).map((entity) => {
      const [enemy, at] = [world.get(entity, Enemy), world.get(entity, Position)];
      return { kind: enemy?.kind, health: enemy?.health, x: at?.x, y: at?.y, frames: framesOf(context, entity) };
    });
  },
  team: ({ world }: ReadContext) => ({ ...valuesOf(world.resource(Team)), ...valuesOf(world.resource(Upgrades)) }),
};

export const diagnostics = {
  wave: ({ world }: ReadContext) => world.resource(Wave).number,
  enemies: ({ world }: ReadContext) => world.count(Enemy),
  "time-stop ticks": ({ world, time }: ReadContext) =>
    Math.max(world.resource(TimeStop).endsAt - time.of(PlayerClock).now, 0),
};
