/** Starts animations and clears away those that have played out. No rule of the game depends on one. */
import type { Context, Entity, Point } from "ticktape";
import { EXPLOSION, FLASH } from "../animations.ts";
import { Explosion, Flash, Player, PlayerClock, Position, Velocity, Walk } from "../state.ts";

export function flash({ world, time }: Context, entity: Entity): void {
  world.add(entity, Flash({ startedAt: time.of(PlayerClock).now }));
}

export function explode({ world, time }: Context, { x, y }: Point, radius: number): void {
  world.spawn(Position({ x, y }), Explosion({ startedAt: time.now, radius }));
}

export function animateWalks({ world, time }: Context): void {
  world.each([Velocity, Player], ({ x, y }, _player, entity) => {
    if (x === 0 && y === 0) world.remove(entity, Walk);
    else if (!world.has(entity, Walk)) world.add(entity, Walk({ startedAt: time.of(PlayerClock).now }));
  });
}

export function endEffects({ world, time }: Context): void {
  world.each([Flash], ({ startedAt }, entity) => {
    if (FLASH.doneAt(time.of(PlayerClock).now - startedAt)) world.remove(entity, Flash);
  });
  world.each([Explosion], ({ startedAt }, entity) => {
    if (EXPLOSION.doneAt(time.now - startedAt)) world.despawn(entity);
  });
}
