/** In a fresh process: where a replay's inputs first break each of some rules, and the write that does it. */
import type { Game } from "../../src/core/index.ts";
import type { Replay } from "../../src/replay/index.ts";
import {
  type Breach,
  checkInputs,
  findReferences,
  historyInSteps,
  lastTickOf,
  Playback,
  RuleWatch,
} from "../../src/replay/internal.ts";
import { allSteps, unlessThrows, unwrap } from "../../src/values/internal.ts";
import { commitOf } from "../host/lines/blame.ts";
import { defineTask } from "../host/runner/task.ts";
import { located } from "../host/terminal/stack.ts";
import type { WriteLine } from "../host/terminal/write-lines.ts";

export interface LinedBreach extends Breach, Pick<WriteLine, "at" | "commit"> {
  readonly name: string;
  /** The path that was written, which may be the bound's. */
  readonly path: string;
  readonly system?: string;
}

interface Request {
  readonly replay: Replay;
  readonly names: readonly string[];
}

export default defineTask(import.meta.url, async ({ replay, names }: Request, { load }): Promise<LinedBreach[]> => {
  const game = await load();
  const { inputs, lost } = findReferences(game, replay);
  const watch = new RuleWatch();
  const run = new Playback(unwrap(checkInputs(game, inputs)), { onTick: (sim) => watch.follow(sim) });
  run.finish(lost?.tick ?? lastTickOf(replay));
  return names.flatMap((name) => {
    const breach = watch.breaches.get(name);
    if (!breach) return [];
    const write = unlessThrows(() => writeBehind(breach, game, { ...inputs, references: undefined }));
    return { name, ...breach, path: breach.rule.path, ...write };
  });
});

/** The last write of that tick to move a number the wrong way, or else the one that gave it its first value. */
function writeBehind({ rule, tick, entity }: Breach, game: Game, replay: Replay): Partial<LinedBreach> {
  const subjects = [rule.path, rule.bound ?? []].flat().map((path) => ({ path, entity }));
  const keep = { first: 0, last: 1000 };
  const { writes } = allSteps(historyInSteps(game, replay, { subjects, from: tick, to: tick, keep }));
  const mayRise = (path: string): boolean => path === rule.bound || rule.kind === ">= 0" || rule.kind === "never falls";
  const write =
    writes.findLast(({ path, was, now }) => (mayRise(path) ? Number(now) < Number(was) : Number(now) > Number(was))) ??
    writes.findLast(({ path }) => path === rule.path);
  if (!write) return {};
  const { path, system, at } = located(write);
  return { path, system, at, commit: commitOf(at) };
}
