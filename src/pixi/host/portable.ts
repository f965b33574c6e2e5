/**
 * `import "ticktape/portable"` makes code that was written with no thought of us deterministic. It must come before any
 * library, since one may keep `Math.sin` or `Date.now` as it loads.
 */
// Not through the core's entry points. Those await WebAssembly, and the user's next import would load in the meantime.

import { running } from "../../core/kernel/running.ts";
import { math } from "../../core/values/math.ts";

/** What `Date.now()` gives at tick 0: the start of the year 2000, in UTC. */
const EPOCH_MS = 946_684_800_000;

function install(): void {
  // `Math` takes anything that converts to a number.
  const { atan2, hypot, pow, ...unary } = math;
  // ticktape-allow math-random: `random` is not among these
  for (const [name, exact] of Object.entries(unary)) Reflect.set(Math, name, (x: number) => exact(+x));
  Math.atan2 = (y, x) => atan2(+y, +x);
  Math.pow = (base, exponent) => pow(+base, +exponent);
  Math.hypot = (...sides) => hypot(...sides.map(Number));

  // ticktape-allow math-random: only for calls from outside game code
  const [hostRandom, hostNow, hostUptime] = [Math.random, Date.now, performance.now.bind(performance)];
  const now = (): number => (running.current ? EPOCH_MS + Math.floor(running.current.now()) : hostNow());
  // ticktape-allow math-random: this gives it a seed
  Math.random = () => (running.current ? running.current.random() : hostRandom());
  performance.now = () => (running.current ? running.current.now() : hostUptime());
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    apply: (HostDate) => new HostDate(now()).toString(),
    construct: (HostDate, args, made) => Reflect.construct(HostDate, args.length > 0 ? args : [now()], made),
  });
  Date.prototype.constructor = Date;
}

if (!running.isPortable) install();
// ticktape-allow module-state: a replay loads this with the game
running.isPortable = true;
