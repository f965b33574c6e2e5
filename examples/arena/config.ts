/** The settings of a run. They travel with its replays. */
import { type Context, field } from "ticktape";

export const config = {
  players: field.int(1, 2),
  /** How many waves to survive in each level. */
  waves: field.int(1).default(2),
  /** Multiplies the size of every wave. */
  horde: field.int(1, 100),
  /** Players take hits and lose no health, for practice and for long runs. */
  invincible: field.bool,
};

export type ArenaContext = Context<typeof config>;
