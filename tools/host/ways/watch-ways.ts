/** A watch on ways through a game's code. A way is plain data, so the process that watches need not load a parser. */
import { readFileSync } from "node:fs";
import MagicString from "magic-string";
import type { Game } from "../../../src/core/index.ts";
import type { Simulation } from "../../../src/core/internal.ts";
import { replaceSources } from "../project/sources.ts";

const WATCH = "ticktape$way";

export interface Way {
  readonly file: string;
  readonly line: number;
  /** Of that line. */
  readonly text: string;
  /** The nearest function around it that has a name. */
  readonly within?: string;
  /** Such as `!target is true`. With none, the way is to get to the line. */
  readonly when?: string;
  readonly wrap: Wrap;
}

/** The piece of the source that the watch goes around. */
export interface Wrap {
  readonly start: number;
  readonly end: number;
  readonly isStatement: boolean;
  readonly as: keyof typeof WRAPS;
  readonly pass: keyof typeof PASSES;
  /** Of a clamp: which of its arguments is the result. */
  readonly index: number;
}

export interface Watched {
  readonly claim: string;
  readonly way: Way;
}

const WRAPS = {
  value: (id: number) => [`${WATCH}(${id},(`, "))"],
  before: (id: number) => [`${WATCH}(${id});`, ""],
  block: (id: number) => [`{${WATCH}(${id});`, "}"],
  body: (id: number) => [`(${WATCH}(${id}),`, ")"],
};

/** Is given the value that passes the place, and returns the one to go on with. It calls `taken` if that is this way. */
type Pass = (value: never, taken: () => boolean, index: number) => unknown;

const PASSES = {
  reach: (_, taken) => void taken(),
  isTrue: (value, taken) => (value && taken() ? false : value),
  isFalse: (value, taken) => (!value && taken() ? true : value),
  fallBack: (value, taken) => (taken() ? undefined : value),
  cutShort(value: unknown, taken) {
    if ((value === undefined || value === null) && taken()) throw new TypeError("a guard was taken away");
    return value;
  },
  // A value that only touches its bound needs no clamp, so a tie is neither way.
  choose:
    (clamp: (...values: unknown[]) => unknown, taken, index) =>
    (...values: unknown[]) => {
      const result = clamp(...values);
      const isChosen = values.every((value, at) => (value === result) === (at === index));
      return isChosen && taken() ? values[index === 0 ? 1 : 0] : result;
    },
} satisfies Record<string, Pass>;

/**
 * Call it before the game loads. `onTaken` may return true to undo the way, as if the code had no guard there: a
 * condition is turned round, a `?.` or a `catch` throws, a `??` has no default, and a clamp lets the value through.
 */
export function watchWays(waysOf: (file: string) => readonly Way[], onTaken: (way: Way) => boolean): void {
  const passes: ((value: never) => unknown)[] = [];
  Object.assign(globalThis, { [WATCH]: (id: number, value: never) => passes[id](value) });
  replaceSources((file) => {
    const ways = waysOf(file);
    if (ways.length === 0) return undefined;
    const code = new MagicString(readFileSync(file, "utf8"));
    // An outer wrap must go on before those inside it.
    for (const way of ways.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
      const { start, end, as, pass, index } = way.wrap;
      const taken = (): boolean => onTaken(way);
      const [open, close] = WRAPS[as](passes.push((value) => PASSES[pass](value, taken, index)) - 1);
      code.appendRight(start, open).prependLeft(end, close);
    }
    return code.toString();
  });
}

/**
 * Call it before the game loads. What it returns gives a copy of the game an event, with the claim as its type, after
 * each system that takes a claim's way. What a policy or an invariant runs does not count.
 */
export function watchCode(watched: readonly Watched[]): (game: Game) => Game {
  const taken = new Set<Way>();
  const ways = watched.map(({ way }) => way);
  watchWays(
    (file) => ways.filter((way) => way.file === file),
    (way) => {
      taken.add(way);
      return false;
    },
  );
  const probe = {
    enter: (): void => taken.clear(),
    // A probe also follows `setup`, a level's opening and a pose, where one more system would not.
    leave(_: string, { tick, journal }: Pick<Simulation, "tick" | "journal">): void {
      for (const { claim, way } of watched) if (taken.has(way)) journal.emit(tick, claim);
    },
  };
  return (game) => ({ ...game, probes: [...game.probes, probe] });
}

function sizeOf({ wrap: { start, end, isStatement } }: Way): number {
  return end - start + Number(isStatement);
}
