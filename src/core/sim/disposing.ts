/** Whoever makes a sim disposes of it, whatever goes wrong in between. */
import { attempt, raise } from "../../values/internal.ts";

/** A sim, or what owns one. */
interface Owned {
  dispose(): void;
}

/** For a sim that nobody will get if `work` throws. */
export function disposingOnFailure<O extends Owned, T>(owned: O, work: (owned: O) => T): T {
  const done = attempt(() => work(owned));
  if (done.ok) return done.value;
  attempt(() => owned.dispose());
  return raise(done.error);
}

/** For a sim that only `work` needs. If that throws, so does this, whatever the disposal does. */
export function disposingAfter<O extends Owned, T>(owned: O, work: (owned: O) => T): T {
  const value = disposingOnFailure(owned, work);
  owned.dispose();
  return value;
}
