/** Sends a level's waves. Each wave has its own stream, so a change to one reshuffles no other. */
import type { Context, Point, Rng } from "ticktape";
import type { ArenaContext } from "../config.ts";
import { distance } from "../geometry.ts";
import { Enemy, type EnemyKind, HEIGHT, Player, Wave, WaveTuning, WIDTH } from "../state.ts";
import { spawnEnemy } from "./enemies.ts";
import { fillSeats, playerPositions } from "./players.ts";

const SAFE_DISTANCE = 160;

export function advanceWave(context: ArenaContext): void {
  const { world, time, config, emit } = context;
  const wave = world.resource(Wave);
  if (wave.number === config.waves || !time.reached(wave.nextAt) || world.count(Player) === 0) return;
  const tuning = world.resource(WaveTuning);
  wave.size = (tuning.firstSize + tuning.growth * wave.number) * config.horde;
  wave.number++;
  wave.spawned = 0;
  wave.nextAt = time.after(tuning.lengthTicks);
  // A fallen partner comes back with each wave.
  fillSeats(context);
  emit("wave", { number: wave.number, size: wave.size });
}

/** Spreads a wave evenly over the time before its lull. Nothing enters a full arena. */
export function spawnWave(context: Context): void {
  const { world, time, rng, level } = context;
  const wave = world.resource(Wave);
  const { lengthTicks, lullTicks, shooters, tanks, bossEvery, maxEnemies } = world.resource(WaveTuning);
  const due = wave.size * Math.min((time.now - wave.nextAt + lengthTicks) / (lengthTicks - lullTicks), 1);
  for (; wave.spawned < due && world.count(Enemy) < maxEnemies; wave.spawned++) {
    const stream = rng.fork("waves").fork(`${level} ${wave.number}`);
    const leads = wave.spawned === 0 && wave.number % bossEvery === 0;
    const kind = leads ? "boss" : pickKind(stream, shooters, tanks);
    spawnEnemy(context, stream, kind, pickEntrance(stream, playerPositions(world)));
  }
}

function pickKind(rng: Rng, shooters: number, tanks: number): EnemyKind {
  const roll = rng.next();
  if (roll < tanks) return "tank";
  return roll < tanks + shooters ? "shooter" : "chaser";
}

/** A point on a wall, or the opposite one if a player stands too near it. */
function pickEntrance(rng: Rng, players: readonly Point[]): Point {
  const at = rng.chance(WIDTH / (WIDTH + HEIGHT))
    ? { x: rng.int(0, WIDTH), y: rng.pick([0, HEIGHT]) }
    : { x: rng.pick([0, WIDTH]), y: rng.int(0, HEIGHT) };
  return players.some((player) => distance(player, at) < SAFE_DISTANCE) ? { x: WIDTH - at.x, y: HEIGHT - at.y } : at;
}
