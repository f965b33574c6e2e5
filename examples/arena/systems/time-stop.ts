/** Stops the world's clock for a while. Enemies, their shots, waves and loot all run on it, and need no flag. */
import type { Context } from "ticktape";
import { PlayerClock, TimeStop } from "../state.ts";

export const TIME_STOP_TICKS = 240;

/** A second one, taken meanwhile, starts the timer again. */
export function stopTime({ world, time, emit }: Context): void {
  time.setScale(0);
  world.resource(TimeStop).endsAt = time.of(PlayerClock).after(TIME_STOP_TICKS);
  emit("time-stopped");
}

export function resumeTime({ world, time, emit }: Context): void {
  if (!time.of(PlayerClock).justReached(world.resource(TimeStop).endsAt)) return;
  time.setScale(1);
  emit("time-resumed");
}
