/** What a hit does. A shot is spent on its first target, and the run is lost with the last player. */
import type { Context } from "ticktape";
import { BESTIARY } from "../bestiary.ts";
import type { ArenaContext } from "../config.ts";
import { shotsOnEnemies, threatsTouching } from "../contacts.ts";
import { Enemy, EnemyShot, PLAYER_RADIUS, Player, PlayerClock, PlayerShot, Position, Team, Wave } from "../state.ts";
import { explode, flash } from "./effects.ts";
import { dropLoot } from "./pickups.ts";

const MERCY_TICKS = 60;

export function hitEnemies(context: Context): void {
  const { world, emit } = context;
  for (const [shot, target] of shotsOnEnemies(world)) {
    const damage = world.get(shot, PlayerShot)?.damage;
    const enemy = world.get(target, Enemy);
    const position = world.get(target, Position);
    // An earlier hit in this tick may have spent the shot or killed the enemy.
    if (!damage || !enemy || !position) continue;
    world.despawn(shot);
    enemy.health -= damage;
    flash(context, target);
    if (enemy.health > 0) continue;
    const { score, coins } = BESTIARY[enemy.kind];
    world.resource(Team).score += score;
    dropLoot(context, position, coins);
    explode(context, position, enemy.radius);
    emit("kill", { kind: enemy.kind, x: position.x, y: position.y });
    world.despawn(target);
  }
}

/** Nothing hurts while time is stopped, so a time-stop is also a way out of a crowd. */
export function hitPlayers(context: ArenaContext): void {
  const { world, time, config, level, emit, end } = context;
  if (time.scale === 0) return;
  const clock = time.of(PlayerClock);
  world.each([Position, Player], (position, player, entity) => {
    if (!clock.reached(player.shieldEndsAt)) return;
    const [threat = 0] = threatsTouching(world, position);
    const body = world.get(threat, Enemy)?.kind;
    const cause = body ?? world.get(threat, EnemyShot)?.from;
    if (!cause) return;
    // Shots and chasers burst on impact. Anything bigger keeps coming.
    if (!body || body === "chaser") world.despawn(threat);
    player.shieldEndsAt = clock.after(MERCY_TICKS);
    flash(context, entity);
    if (!config.invincible) player.health--;
    emit("hurt", { seat: player.seat, cause, health: player.health });
    if (player.health > 0) return;
    emit("down", { seat: player.seat, cause });
    explode(context, position, PLAYER_RADIUS);
    world.despawn(entity);
    if (world.count(Player) === 0)
      end({ result: "loss", cause, phase: `${level}, wave ${world.resource(Wave).number}` });
  });
}
