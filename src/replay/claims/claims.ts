/**
 * What a fixture proves, as short sentences that a person can edit: `win`, `level keep`, `dash >= 2`, `lasts 600 ticks`.
 * Each must hold when the run ends. The hashes say what the code did, and may be rewritten; these say why the run is kept.
 */
import type { Game } from "../../core/index.ts";
import { cellAtPath, internalsOf } from "../../core/internal.ts";
import { fail, show, unlessThrows } from "../../values/internal.ts";
import { unpackKeyframe } from "../file/keyframe.ts";
import { endTickOf, firstTickOf, type Replay } from "../file/replay.ts";
import type { Goal, Reached } from "./reached.ts";

const COMPARE = {
  ">=": (a: number, b: number): boolean => a >= b,
  "<=": (a: number, b: number): boolean => a <= b,
  "==": (a: number, b: number): boolean => a === b,
  ">": (a: number, b: number): boolean => a > b,
  "<": (a: number, b: number): boolean => a < b,
};

export type Claim =
  | { readonly kind: "outcome" | "level"; readonly name: string }
  | { readonly kind: "lasts"; readonly ticks: number }
  /** `name` is a type of event, or the path of a number in a resource or an external. */
  | { readonly kind: "count"; readonly name: string; readonly operator: keyof typeof COMPARE; readonly value: number }
  /** The run gets to a piece of the game's code. Only a tool that can read the source can check it. */
  | { readonly kind: "code"; readonly name: string };

export function parseClaim(given: string): Claim {
  const text = given.trim();
  if (text === "win" || text === "loss") return { kind: "outcome", name: text };
  const [, word, rest] = /^(outcome|level|code) +(?![<>=])(.+)$/.exec(text) ?? [];
  if (word) return { kind: word as "outcome" | "level" | "code", name: rest };
  const [, ticks] = /^lasts +(\d+) +ticks?$/.exec(text) ?? [];
  if (ticks) return { kind: "lasts", ticks: Number(ticks) };
  const [, name, operator = ">=", value = "1"] =
    /^([^<>=!]*[^<>=! ]) *(?:([<>]=?|==) *(-?\d+(?:\.\d+)?))?$/.exec(text) ?? [];
  if (name) return { kind: "count", name, operator: operator as keyof typeof COMPARE, value: Number(value) };
  const forms = 'win, loss, "outcome draw", "level keep", "lasts 600 ticks", "dash >= 2" or "Score.points >= 50"';
  return fail("bad-value", `cannot read ${show(given)} as something that a run proves; write it like ${forms}`);
}

/** `firstTick` is the run's. A claim about code holds once the run has an event with the claim as its type. */
export function goalOf(game: Game, text: string, firstTick: number): Goal {
  const claim = parseClaim(text);
  switch (claim.kind) {
    case "outcome":
      return ({ outcome }) => outcome?.result === claim.name;
    case "level":
      return ({ levels }) => levels.includes(claim.name);
    case "lasts":
      return (_, { tick }) => tick >= firstTick + claim.ticks;
    case "code":
      return ({ events }) => events.has(text);
    case "count": {
      const { name, operator, value } = claim;
      const owners = [...game.resources, ...game.externals];
      if (!owners.some((owner) => name.startsWith(`${owner.name}.`) || name.startsWith(`${owner.name}[`)))
        return ({ events }) => COMPARE[operator](events.get(name) ?? 0, value);
      return (_, sim) => {
        const found = unlessThrows(() => cellAtPath(internalsOf(sim).reader, name).cell);
        return typeof found === "number" && COMPARE[operator](found, value);
      };
    }
  }
}

/** What a file says that it proves or, if it says nothing, what it is taken to. Its keyframes know its levels. */
export function claimsOf(replay: Replay): readonly string[] {
  if (replay.proves) return replay.proves;
  const levels = replay.expected.keyframes.flatMap(
    (keyframe) => unlessThrows(() => unpackKeyframe(keyframe).level) ?? [],
  );
  return usualClaims(replay, levels);
}

/** The point of a crash is known only once that is mended. */
export function usualClaims(replay: Replay, levels: readonly string[]): string[] {
  const ticks = replay.crash ? undefined : endTickOf(replay) - firstTickOf(replay);
  return usualEndOf({ outcome: replay.expected.outcome, levels }, ticks);
}

/** How a run ends, or else how long it lasts, and its levels. */
export function usualEndOf({ outcome, levels }: Omit<Reached, "events">, ticks: number | undefined): string[] {
  const result = outcome?.result;
  const lasts = ticks === undefined ? [] : [`lasts ${ticks} ticks`];
  const ending = result === undefined ? lasts : [result === "win" || result === "loss" ? result : `outcome ${result}`];
  return [...ending, ...[...new Set(levels)].map((level) => `level ${level}`)];
}
