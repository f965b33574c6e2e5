/** Leads from a beaten level to the next, and calls the win after the last. */
import type { ArenaContext } from "../config.ts";
import { levelAfter } from "../levels.ts";
import { Enemy, EnemyShot, Exit, PlayerClock, Team, Upgrades, Wave } from "../state.ts";
import { fillSeats } from "./players.ts";

const OPENING_TICKS = 90;
/** Time to gather what the last enemies dropped. */
const EXIT_TICKS = 150;

/** Players begin every level in the middle, at full health. */
export function openLevel(context: ArenaContext): void {
  fillSeats(context);
  context.world.resource(Wave).nextAt = context.time.after(OPENING_TICKS);
}

export function clearLevel({ world, time, config, level, emit, end }: ArenaContext): void {
  const { number, spawned, size } = world.resource(Wave);
  const exit = world.resource(Exit);
  if (exit.open || number < config.waves || spawned < size || world.count(Enemy) > 0) return;
  // Nobody should fall to a stray shot in a level that is already beaten.
  for (const shot of world.entities([EnemyShot])) world.despawn(shot);
  exit.open = true;
  exit.leavesAt = time.of(PlayerClock).after(EXIT_TICKS);
  emit("cleared", { level });
  if (!levelAfter(level)) end({ result: "win", phase: `${level}, wave ${number}` });
}

export function leaveLevel({ world, time, level, changeLevel }: ArenaContext): void {
  const { open, leavesAt } = world.resource(Exit);
  const next = open && time.of(PlayerClock).reached(leavesAt) && levelAfter(level);
  if (next) changeLevel(next, { keep: [Team, Upgrades] });
}
