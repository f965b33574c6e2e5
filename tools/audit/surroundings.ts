/** Makes a game's process differ as a player's machine or build may. It lasts for the process, and comes before the game loads. */
import { math } from "../../src/core/index.ts";
import { defineTask } from "../host/runner/task.ts";
import { framesOf, placesOf } from "../host/terminal/stack.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import { watchPowers } from "./power-watch.ts";
import { originalPlace } from "./rewrite-sources.ts";

const OWN_FRAME = /^native:|[\\/]audit[\\/](surroundings|power-watch)\.[jt]s:/;
/** A stack is slow to take, and a table may have millions of entries. */
const MAX_STACKS = 20_000;
/** It has a decimal comma, an alphabet in its own order, and another lower case of I. */
const LOCALE = "tr-TR";

/** Moves to the other side of Greenwich, off the whole hours, and to another default locale. */
export function moveAbroad(): void {
  const offsetAtHome = new Date(0).getTimezoneOffset();
  process.env.TZ = offsetAtHome > 0 ? "Pacific/Chatham" : "America/St_Johns";
  if (new Date(0).getTimezoneOffset() === offsetAtHome) {
    throw new UsageError("this Bun does not change its time zone when TZ is set, so no other zone can be audited");
  }
  // Bun takes no default locale from the environment.
  for (const key of Object.getOwnPropertyNames(Intl))
    if (Reflect.get(Intl, key).supportedLocalesOf) defaultLocale(Intl, key, 0);
  for (const { prototype } of [String, Number, BigInt, Date])
    for (const key of Object.getOwnPropertyNames(prototype))
      if (key.startsWith("toLocale")) defaultLocale(prototype, key, 0);
  defaultLocale(String.prototype, "localeCompare", 1);
}

function defaultLocale(owner: object, key: string, position: number): void {
  const localized = (args: unknown[]): unknown[] => Object.assign([...args], { [position]: args[position] ?? LOCALE });
  const wrapped = new Proxy(Reflect.get(owner, key), {
    apply: (original, self, args) => Reflect.apply(original, self, localized(args)),
    construct: (original, args, newTarget) => Reflect.construct(original, localized(args), newTarget),
  });
  Reflect.set(owner, key, wrapped);
}

const FLOAT = new Float64Array(1);
const BITS = new BigUint64Array(FLOAT.buffer);

type OnSkew = (name: string) => void;

/** Engines agree on whole results. */
function skewed(result: number, name: string, onSkew?: OnSkew): number {
  if (Number.isInteger(result) || !Number.isFinite(result)) return result;
  onSkew?.(name);
  FLOAT[0] = result;
  BITS[0] ^= 1n;
  return FLOAT[0];
}

/** Makes an inexact `**` in a package wrong in the last bit. */
export function skewPowers(onSkew?: OnSkew): void {
  watchPowers((result, isInPackage) => (isInPackage ? skewed(result, "**", onSkew) : result));
}

/** Makes the approximated `Math` functions wrong in the last bit. Engines agree on squares. */
export function skewMath(onSkew?: OnSkew): void {
  for (const key of Object.keys(math)) {
    const original = Reflect.get(Math, key);
    if (typeof original !== "function") continue;
    Reflect.set(Math, key, (...args: number[]): number => {
      const result: number = original(...args);
      const isExactPower = key === "pow" && (args[1] === 2 || (args[0] === 2 && Number.isInteger(args[1])));
      return isExactPower ? result : skewed(result, `Math.${key}`, onSkew);
    });
  }
}

/** In a fresh process: the lines that take an approximated result from `Math`, or from `**` in a package, while the game loads. */
export const mathAtLoadTask = defineTask(import.meta.url, async (_: undefined, { load }): Promise<string[]> => {
  const lines = new Set<string>();
  let stacks = 0;
  const note = (name: string): void => {
    if (stacks++ >= MAX_STACKS) return;
    const place = placesOf(framesOf(new Error().stack)).find((candidate) => !OWN_FRAME.test(candidate));
    if (place) lines.add(`${name} at ${shownPath(originalPlace(place))}`);
  };
  skewMath(note);
  skewPowers(note);
  await load();
  return [...lines];
});

/** Has these files load with the given code in place of their own. Call the result once the game has loaded. */
export function replaceModules(codeByPath: Readonly<Record<string, string>>): () => void {
  let isReplaced = false;
  Bun.plugin({
    name: "minified modules",
    setup(build) {
      for (const [path, contents] of Object.entries(codeByPath))
        build.onLoad({ filter: new RegExp(`^${path.replace(/\W/g, "\\$&")}$`) }, () => {
          isReplaced = true;
          return { contents, loader: "js" };
        });
    },
  });
  return () => {
    if (isReplaced || Object.keys(codeByPath).length === 0) return;
    throw new UsageError(
      "the audit cannot change the game's files as they load. Bun does not let it if bunfig.toml preloads them, or on Windows if they are on drive A: or Z:",
    );
  };
}
