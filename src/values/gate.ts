/** One switch per sim. State can change only while it is open, so nothing changes it unrecorded. */
import { fail } from "./failure.ts";

export interface Gate {
  open: boolean;
}

export function refuseWrite(what: string): never {
  return fail("read-only", `cannot ${what} from outside the game: do it in a system, and trigger that with an action`);
}
