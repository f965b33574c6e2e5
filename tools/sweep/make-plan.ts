/** Turns a sweep's arguments into its plan, and refuses bad ones before anything is played. */
import { relative, sep } from "node:path";
import stringify from "fast-json-stable-stringify";
import type { PolicyName, PolicySettings } from "../../src/bots/built-in.ts";
import { botOf } from "../../src/bots/seam.ts";
import { MAX_PLAY_OUTS, type SweepPlan, sizeOf } from "../../src/bots/sweep/plan.ts";
import { BASELINE, checkWeights } from "../../src/core/declare/bot.ts";
import { checkLevel } from "../../src/core/declare/levels.ts";
import { type LoadedGame, loadGames } from "../project/games.ts";
import { loadProject } from "../project/project.ts";
import { number, shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";

export interface SweepArguments extends PolicySettings {
  readonly game?: string;
  readonly seeds: number;
  readonly policy: readonly PolicyName[];
  readonly level?: readonly string[];
  readonly config?: Record<string, unknown>;
  readonly flagAt: number;
  readonly minWinRate?: number;
}

export async function makePlan(args: SweepArguments): Promise<LoadedGame & { readonly plan: SweepPlan }> {
  const all = (await loadGames(await loadProject(args))).every();
  const { game, module } = withBot(all);
  const { cohorts, weights } = botOf(game);
  const { samples, depth, weight = {}, risk, patience, budget, agentSeed, maxDecisions, config = {} } = args;
  checkWeights(weight, "--weight", Object.keys(weights));
  game.configShape.complete(config, "--config");
  for (const level of args.level ?? []) checkLevel(game, level);
  const levels = [...game.levels.keys()].filter((level) => args.level?.includes(level) ?? true);
  const isNamed = args.game !== undefined || all.length > 1;
  const plan = inOneSpelling({
    game: {
      id: game.id,
      version: game.version,
      module: isNamed ? relative(".", module).replaceAll(sep, "/") : undefined,
    },
    levels: levels.length > 0 ? levels : [null],
    policies: args.policy,
    cohorts: [BASELINE, ...Object.keys(cohorts)],
    seeds: args.seeds,
    config,
    settings: { samples, depth, weight, risk, patience, budget, agentSeed, maxDecisions },
    flagAt: args.flagAt,
    minWinRate: args.minWinRate ?? null,
  });
  if (sizeOf(plan) <= MAX_PLAY_OUTS) return { game, module, plan };
  throw new UsageError(
    `that is ${number(sizeOf(plan))} play-outs, over the limit of ${number(MAX_PLAY_OUTS)}; lower --seeds, or name a --level`,
  );
}

/** With its keys sorted, a plan prints the same whether it came from arguments or from a reformatted shard. */
export function inOneSpelling(plan: SweepPlan): SweepPlan {
  return JSON.parse(stringify(plan) as string);
}

function withBot(all: readonly LoadedGame[]): LoadedGame {
  const playable = all.filter(({ game }) => game.bot);
  if (playable.length <= 1) return playable[0] ?? all[0];
  const choices = playable.map(({ module }) => shownPath(module)).join(", ");
  throw new UsageError(`several games have a bot; choose one with --game: ${choices}`);
}
