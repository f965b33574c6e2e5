/** A fixture's name is one plain file name on every system, so it cannot lead out of the fixture folder. */

import { show } from "../../src/core/internal.ts";
import type { Replay } from "../../src/replay/index.ts";
import { REPLAY_SUFFIX } from "../host/files/names.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { slug } from "../host/terminal/words.ts";

const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M}._-]{0,59}$/u;
/** Windows opens a device for these, whatever follows the dot. */
const DEVICE_NAME = /^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\.|$)/i;

/** Returns the name without the ending, which the user may have typed. */
export function checkFixtureName(typed: string): string {
  const name = typed.endsWith(REPLAY_SUFFIX) ? typed.slice(0, -REPLAY_SUFFIX.length) : typed;
  if (DEVICE_NAME.test(name)) throw new UsageError(`Windows keeps the name ${show(name)} for a device; choose another`);
  if (PLAIN_NAME.test(name)) return name;
  throw new UsageError(
    `${show(typed)} cannot name a fixture: start with a letter or digit, and use up to 60 of those, ".", "-" and "_"`,
  );
}

/** Such as `arena-yard-win-seed-7`. */
export function defaultFixtureName({ game, level, seed, crash, expected }: Replay): string {
  const ending = crash ? "crash" : (expected.outcome?.result ?? "run");
  return [slug([game.id, level, ending], 40), "seed", seed].filter((part) => part !== "").join("-");
}
