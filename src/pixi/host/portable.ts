/**
 * `import "ticktape/portable"` makes code that was written with no thought of us deterministic. It must come before any
 * library, since one may keep `Math.sin` or `Date.now` as it loads.
 */
// Not through the core's entry points. Those await WebAssembly, and the user's next import would load in the meantime.

import { running } from "../../core/kernel/running.ts";
import { math } from "../../core/math/math.ts";

/** What `Date.now()` gives at tick 0: the start of the year 2000, in UTC. */
const EPOCH_MS = 946_684_800_000;

/** What is used of `Temporal`, which not every engine has. */
interface HostTemporal {
  readonly Now: Record<string, (zone?: unknown) => unknown>;
  readonly Instant: { fromEpochMilliseconds(ms: number): Instant };
}

interface Instant {
  toZonedDateTimeISO(zone: unknown): Record<"toPlainDateTime" | "toPlainDate" | "toPlainTime", () => unknown>;
}

/** The functions of `Temporal.Now`. Game code gets the sim's time, and UTC as its zone. */
function temporalNow({ Now, Instant }: HostTemporal, now: () => number): HostTemporal["Now"] {
  const instant = (): Instant => Instant.fromEpochMilliseconds(now());
  const zoned = (zone: unknown = "UTC") => instant().toZonedDateTimeISO(zone);
  const inSim: HostTemporal["Now"] = {
    instant,
    timeZoneId: () => "UTC",
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone) => zoned(zone).toPlainTime(),
  };
  return Object.fromEntries(
    Object.entries(inSim).map(([name, ours]) => {
      const hosts = Now[name];
      return [name, (zone) => (running.current ? ours : hosts)(zone)];
    }),
  );
}

/** Returns what undoes it. */
function install(): () => void {
  const originals: [owner: object, key: string, value: unknown][] = [];
  function replace(owner: object, values: Record<string, unknown>): void {
    for (const [key, value] of Object.entries(values)) {
      originals.push([owner, key, Reflect.get(owner, key)]);
      Reflect.set(owner, key, value);
    }
  }

  // ticktape-allow math-random: only for calls from outside game code
  const [hostRandom, hostNow, hostUptime] = [Math.random, Date.now, performance.now.bind(performance)];
  const now = (): number => (running.current ? EPOCH_MS + Math.floor(running.current.now()) : hostNow());
  // `Math` takes anything that converts to a number.
  const { atan2, hypot, pow, ...unary } = math;
  // ticktape-allow math-random: this gives it a seed
  replace(Math, {
    ...Object.fromEntries(Object.entries(unary).map(([name, exact]) => [name, (x: number) => exact(+x)])),
    atan2: (y: number, x: number) => atan2(+y, +x),
    pow: (base: number, exponent: number) => pow(+base, +exponent),
    hypot: (...sides: number[]) => hypot(...sides.map(Number)),
    random: () => (running.current ? running.current.random() : hostRandom()),
  });
  replace(performance, { now: () => (running.current ? running.current.now() : hostUptime()) });
  const hostOrigin = performance.timeOrigin;
  // This hides the getter of the prototype.
  Object.defineProperty(performance, "timeOrigin", {
    configurable: true,
    get: () => (running.current ? EPOCH_MS : hostOrigin),
  });
  const temporal: HostTemporal | undefined = Reflect.get(globalThis, "Temporal");
  if (temporal) replace(temporal.Now, temporalNow(temporal, now));
  replace(Date, { now });
  replace(globalThis, {
    Date: new Proxy(Date, {
      apply: (HostDate) => new HostDate(now()).toString(),
      construct: (HostDate, args, made) => Reflect.construct(HostDate, args.length > 0 ? args : [now()], made),
    }),
  });
  replace(Date.prototype, { constructor: Date });

  return () => {
    for (const [owner, key, value] of originals) Reflect.set(owner, key, value);
    Reflect.deleteProperty(performance, "timeOrigin");
    // ticktape-allow module-state: a replay loads this with the game
    running.isPortable = false;
  };
}

if (!running.isPortable) running.removePortable = install();
running.isPortable = true;
