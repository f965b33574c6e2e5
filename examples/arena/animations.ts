/** Frame lengths in whole ticks. Only the tick at which each began is state, so a save resumes on the same frame. */
import { animation, type Entity, type ReadContext } from "ticktape";
import { Explosion, Flash, Player, PlayerClock, Walk } from "./state.ts";

const WALK = animation([7, 5, 7, 5]);
export const FLASH = animation([3, 2, 3], { loop: false });
export const EXPLOSION = animation([2, 3, 4, 5, 6], { loop: false });

export type Frames = Readonly<Record<"walk" | "flash" | "explosion", number | null>>;

/** The frame of each animation that an entity is playing, read from the clock that it runs on. */
export function framesOf({ world, time }: Pick<ReadContext, "world" | "time">, entity: Entity): Frames {
  const playerNow = time.of(PlayerClock).now;
  const walk = world.get(entity, Walk);
  const flash = world.get(entity, Flash);
  const explosion = world.get(entity, Explosion);
  return {
    walk: walk ? WALK.frameAt((world.has(entity, Player) ? playerNow : time.now) - walk.startedAt) : null,
    flash: flash ? FLASH.frameAt(playerNow - flash.startedAt) : null,
    explosion: explosion ? EXPLOSION.frameAt(time.now - explosion.startedAt) : null,
  };
}
