/** Tells `ticktape/portable` whose randomness and time to give, while game code runs. */

export interface Surroundings {
  random(): number;
  /** Milliseconds since tick 0. */
  now(): number;
}

const KEY = Symbol.for("ticktape.running");

interface Running {
  current: Surroundings | undefined;
  /** Whether `ticktape/portable` has been imported. */
  isPortable?: boolean;
  /** Puts back what `ticktape/portable` replaced. */
  removePortable?: () => void;
}

function sharedSlot(): Running {
  // ticktape-allow global: a bundle may hold a second copy of the engine, and `Math` has room for one patch
  const slot = Reflect.get(globalThis, KEY) ?? { current: undefined };
  // ticktape-allow global: as above
  Reflect.set(globalThis, KEY, slot);
  return slot;
}

// ticktape-allow module-state: it is set only while one sim's code runs, and points to that sim
export const running = sharedSlot();

/** Returns what to pass to the next call, to put things back. */
export function surround(surroundings: Surroundings | undefined): Surroundings | undefined {
  const before = running.current;
  running.current = surroundings;
  return before;
}
