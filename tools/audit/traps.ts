/**
 * Wraps every source of hidden input so that its use is reported. Each wrapper passes the call on, and removing the
 * traps puts back the very same properties. They go in before the game loads, so a reference kept at load is a trap too.
 */

import { createRequire } from "node:module";
import { math } from "../../src/core/index.ts";
import type { InputKind } from "./finding.ts";
import { watchSorts } from "./sort-watch.ts";

export type OnUse = (name: string, kind: InputKind) => void;

/** Says whether a call with these arguments is a hidden input. */
type Condition = (args: readonly unknown[], self?: unknown) => boolean;

// biome-ignore lint/complexity/noBannedTypes: any function or constructor can be wrapped
type Callable = Function;

/** Whether `ticktape/portable` replaces this. It wraps the traps, and so keeps game code from reaching them. */
export function isReplacedByPortable(name: string): boolean {
  return /^(Math\.\w+|Date\.now|new Date|performance\.now)$/.test(name);
}

/** A square, a whole power of two, and a whole power of a whole number that a double can hold are exact. */
export const isInexactPower: Condition = ([base, exponent]) => {
  if (exponent === 2 || typeof base === "bigint") return false;
  if (!Number.isInteger(exponent)) return true;
  return base !== 2 && !(Number.isInteger(base) && Number.isSafeInteger(Number(base) ** Number(exponent)));
};

/** The standard defines one format, and in it a time with no offset is local. */
const isLooseDate: Condition = ([text]) =>
  typeof text === "string" &&
  !/^(\d{4}|[+-]\d{6})(-\d\d){0,2}(T\d\d:\d\d(:\d\d(\.\d{3})?)?(Z|[+-]\d\d:\d\d))?$/.test(text);

/** The digits of a fraction, or of a huge number, end where the engine likes unless the radix is 10 or a power of two. */
const hasLooseDigits: Condition = ([radix], self) =>
  typeof radix === "number" &&
  radix !== 10 &&
  (radix & (radix - 1)) !== 0 &&
  Number.isFinite(self) &&
  !Number.isSafeInteger(self);

/** `isWatching` says whether a use would be reported at this moment. Judging a sort takes work, which it spares. */
export function installTraps(onUse: OnUse, isWatching = (): boolean => true): () => void {
  const originals: [owner: object, key: string, descriptor: PropertyDescriptor | undefined][] = [];

  function replace(owner: object, key: string, descriptor: PropertyDescriptor): void {
    originals.push([owner, key, Object.getOwnPropertyDescriptor(owner, key)]);
    Object.defineProperty(owner, key, { configurable: true, ...descriptor });
  }

  function wrap(target: Callable, name: string, kind: InputKind, isHidden: Condition = () => true): Callable {
    return new Proxy(target, {
      apply(original, self, args) {
        if (isHidden(args, self)) onUse(name, kind);
        return Reflect.apply(original, self, args);
      },
      construct(original, args, newTarget) {
        if (isHidden(args)) onUse(name, kind);
        return Reflect.construct(original, args, newTarget);
      },
    });
  }

  function trap(
    kind: InputKind,
    prefix: string,
    owner: object | undefined,
    keys: readonly string[],
    isHidden?: Condition,
  ): void {
    for (const key of keys) {
      const getter = owner && Object.getOwnPropertyDescriptor(owner, key)?.get;
      if (getter && prefix.startsWith("Intl")) {
        // `collator.compare` is a getter that returns a bound function, which a module may keep.
        replace(owner, key, {
          get(this: object) {
            return wrap(getter.call(this), prefix + key, kind);
          },
        });
      } else if (owner && typeof Reflect.get(owner, key) === "function") {
        replace(owner, key, { writable: true, value: wrap(Reflect.get(owner, key), prefix + key, kind, isHidden) });
      }
    }
  }

  const nodeCrypto = createRequire(import.meta.url)("node:crypto");
  const now = (globalThis as { Temporal?: { Now: object } }).Temporal?.Now;
  const zoned = Object.getOwnPropertyNames(Date.prototype).filter((key) =>
    /^[gs]et(?!UTC|Time$)|^to(Date|Time)?String$/.test(key),
  );

  trap("clock", "Date.", Date, ["now"]);
  trap("clock", "new ", globalThis, ["Date"], (args) => args.length === 0);
  trap("engine", "Date.", Date, ["parse"], isLooseDate);
  trap("engine", "text in new ", globalThis, ["Date"], isLooseDate);
  trap("engine", "Number#", Number.prototype, ["toString"], hasLooseDigits);
  trap("clock", "performance.", performance, ["now"]);
  trap("clock", "Temporal.Now.", now, Object.getOwnPropertyNames(now ?? {}));
  trap("clock", "process.hrtime.", process.hrtime, ["bigint"]);
  trap("clock", "process.", process, ["hrtime", "uptime"]);
  trap("timer", "", globalThis, ["setTimeout", "setInterval", "setImmediate", "queueMicrotask"]);
  trap("timer", "process.", process, ["nextTick"]);
  trap("random", "Math.", Math, ["random"]);
  trap("random", "crypto.", crypto, ["getRandomValues", "randomUUID"]);
  trap("random", "crypto.", nodeCrypto, ["randomBytes", "randomFillSync", "randomInt", "randomUUID"]);
  trap(
    "math",
    "Math.",
    Math,
    Object.keys(math).filter((key) => key !== "pow"),
  );
  trap("math", "Math.", Math, ["pow"], isInexactPower);
  trap("locale", "", String.prototype, ["localeCompare", "toLocaleLowerCase", "toLocaleUpperCase"]);
  trap("locale", "", Date.prototype, ["toLocaleDateString", "toLocaleTimeString"]);
  trap("locale", "Date#", Date.prototype, zoned);
  for (const { prototype } of [Number, BigInt, Array, Date]) trap("locale", "", prototype, ["toLocaleString"]);
  for (const key of Object.getOwnPropertyNames(Intl)) {
    const { prototype } = Reflect.get(Intl, key);
    trap("locale", `Intl.${key}#`, prototype, [
      "compare",
      "format",
      "formatToParts",
      "select",
      "segment",
      "resolvedOptions",
    ]);
  }
  watchSorts(replace, (name) => onUse(name, "comparator"), isWatching);
  const env = new Proxy(process.env, {
    get(variables, key) {
      // Libraries ask for NODE_ENV on every call, and bundlers make it a constant.
      if (typeof key === "string" && key !== "NODE_ENV") onUse(`process.env.${key}`, "environment");
      return Reflect.get(variables, key);
    },
  });
  replace(process, "env", { writable: true, value: env });

  return () => {
    for (const [owner, key, descriptor] of originals.reverse()) {
      if (descriptor) Object.defineProperty(owner, key, descriptor);
      else Reflect.deleteProperty(owner, key);
    }
  };
}
