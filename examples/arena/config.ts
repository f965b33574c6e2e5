/** The settings of a run. They travel with its replays. */
import { type Context, field } from "ticktape";

export const config = {
  /** 1 or 2. */
  players: field.i32.default(1),
  /** How many waves to survive. */
  waves: field.i32.default(6),
  /** Multiplies the size of every wave. */
  horde: field.i32.default(1),
  /** Players take hits and lose no health, for practice and for long runs. */
  invincible: field.bool,
};

export type ArenaContext = Context<typeof config>;
