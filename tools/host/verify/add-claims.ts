/** In a game's process: adds claims to a new fixture's usual ones, if its run proves them. */

import type { Game, ReadonlySim } from "../../../src/core/index.ts";
import { cellAtPath, internalsOf } from "../../../src/core/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { firstTickOf, type Goal, goalOf, judgeRun, parseClaim, type Reached } from "../../../src/replay/internal.ts";
import { attempt, messageOf, refuseWithNearest, show, unlessThrows } from "../../../src/values/internal.ts";
import { isPage } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { counted, listed, outcomeWords } from "../terminal/words.ts";

export interface Unproven {
  /** A sentence for each claim that does not hold, with what the run has instead. */
  readonly unproven: readonly string[];
}

/** Throws for a claim that cannot be read, or that a person cannot ask for. */
export function goalsAskedFor(game: Game, claims: readonly string[], firstTick = 0): Goal[] {
  const code = claims.find((claim) => parseClaim(claim).kind === "code");
  if (code) throw new UsageError(`${show(code)} is a claim about code, which only update makes, for a mended crash`);
  return claims.map((claim) => goalOf(game, claim, firstTick));
}

export async function addClaims(
  game: Game,
  module: string,
  fixture: Replay,
  claims: readonly string[],
): Promise<Replay | Unproven> {
  if (claims.length === 0) return fixture;
  const unproven: string[] = [];
  /** The claims that hold with no event of their type, and that type. */
  const atZero = new Map<string, string>();
  const noting = goalsAskedFor(game, claims, firstTickOf(fixture)).map(
    (goal, index): Goal =>
      (reached, sim) => {
        const [text, claim] = [claims[index], parseClaim(claims[index])];
        if (!goal(reached, sim))
          unproven.push(`the run does not prove ${show(text)}: ${insteadOf(text, reached, sim, fixture.length)}`);
        else if (
          claim.kind === "count" &&
          !reached.events.has(claim.name) &&
          typeof valueAt(sim, claim.name) !== "number"
        )
          atZero.set(text, claim.name);
        return true;
      },
  );
  const wasAsked = judgeRun(game, fixture, noting).holds.every(Boolean);
  if (!wasAsked) return { unproven: ["the run ends in a crash, so it proves nothing until that is mended"] };
  if (unproven.length > 0) return { unproven };
  if (!isPage(module))
    for (const [claim, type] of atZero) (await import("./event-types.ts")).expectEventType(module, type, claim);
  const proves = [...new Set([...(fixture.proves ?? []), ...claims.map((claim) => claim.trim())])];
  return { ...fixture, proves };
}

function valueAt(sim: ReadonlySim, path: string): unknown {
  return unlessThrows(() => cellAtPath(internalsOf(sim).reader, path).cell);
}

function insteadOf(text: string, { outcome, levels, events }: Reached, sim: ReadonlySim, ticks: number): string {
  const claim = parseClaim(text);
  if (claim.kind === "outcome") return `it has ${outcomeWords(outcome)}`;
  if (claim.kind === "lasts") return `it lasts ${counted(ticks, "tick")}`;
  if (claim.kind === "level") return `its levels are ${listed(levels) || "none"}`;
  const { name } = claim;
  const value = valueAt(sim, name);
  if (typeof value === "number" && !events.has(name)) return `${name} ends at ${value}`;
  const had = `it has ${counted(events.get(name) ?? 0, "event")} of the type ${show(name)}`;
  const advised = attempt(() => events.has(name) || refuseWithNearest(had, name, events.keys()));
  return advised.ok ? had : messageOf(advised.error);
}
