/** For a name that may be one of very many, such as a path into the state. */
import leven from "leven";
import { fail } from "./failure.ts";

const SHOWN = 5;

/** `problem` is followed by the few names that are most like `name`. One that holds it, in any case, comes first. */
export function refuseWithNearest(problem: string, name: string, known: Iterable<string>): never {
  const wanted = name.toLowerCase();
  const distanceTo = (other: string): number => leven(wanted, other) / (other.includes(wanted) ? other.length + 1 : 1);
  const nearest = [...new Set(known)]
    .map((other) => ({ other, distance: distanceTo(other.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, SHOWN)
    .map(({ other }) => other);
  const advice = nearest.length > 0 ? `; the nearest: ${nearest.join(", ")}` : "";
  return fail("unknown-name", problem + advice);
}
