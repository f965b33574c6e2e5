/** Builds `sim.debug`: one object for the sim's whole life, whose functions reach whatever state it is in. */
import { freezeJson, fromPortable, isScalar, refuse, type Scalar, toPortable } from "../../values/internal.ts";
import { checkScalars } from "./poses.ts";
import type { Simulation } from "./simulation.ts";
import type { SimReader } from "./tool-api.ts";

export type AnySurface = Readonly<Record<string, (...scalars: unknown[]) => unknown>>;

export function createSurface(sim: Simulation): AnySurface | null {
  const { debug } = sim.game;
  if (!debug) return null;
  const poses = Array.from(debug.poses.keys(), (name) => [name, (...args: unknown[]): void => sim.pose(name, args)]);
  const readings = Array.from(debug.readings, ([name, read]) => [
    name,
    (...args: unknown[]): unknown =>
      plainCopy(
        sim.readWith((context) => read(context, ...checkScalars(name, args))),
        `the reading ${name}`,
      ),
  ]);
  return Object.freeze(Object.fromEntries([...poses, ...readings]));
}

export function readDiagnostics(sim: Pick<SimReader, "game" | "readWith">): Record<string, Scalar> {
  return Object.fromEntries(
    Array.from(sim.game.diagnostics, ([name, read]) => {
      const value: unknown = sim.readWith(read);
      return [name, isScalar(value) ? value : refuse(`the diagnostic ${name}`, "a single value", value)];
    }),
  );
}

/** The caller's own, with no view or frozen value of the world left in it. */
function plainCopy(value: unknown, place: string): unknown {
  return value === undefined ? undefined : fromPortable(toPortable(freezeJson(value, place)), place);
}
