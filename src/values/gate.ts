/** One switch per sim. State can change only while it is open, so nothing changes it unrecorded. */
import { fail } from "./failure.ts";

export interface Gate {
  open: boolean;
  /** Is told just before game code draws from the stream at this path, or changes a value of the run's status. */
  beforeWrite?: ((kind: "rng" | "sim", path: string) => void) | undefined;
}

export function refuseWrite(what: string): never {
  return fail("read-only", `cannot ${what} from outside the game: do it in a system, and trigger that with an action`);
}
