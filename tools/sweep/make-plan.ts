/** Turns a sweep's arguments into its plan, and refuses bad ones before anything is played. */
import { relative, resolve, sep } from "node:path";
import stringify from "fast-json-stable-stringify";
import {
  BOT_POLICY_NAMES,
  botOf,
  MAX_PLAY_OUTS,
  type PolicySettings,
  type SweepPlan,
  sizeOf,
} from "../../src/bots/internal.ts";
import { BASELINE, checkLevel, checkWeights, expectSavable } from "../../src/core/internal.ts";
import { isBuiltIn } from "../host/policies/named-policy.ts";
import { importPolicy } from "../host/policies/play-named.ts";
import { Games, type ListedGame, openProject } from "../host/project/games.ts";
import { withoutPages } from "../host/project/not-on-pages.ts";
import { loaded, type Runner } from "../host/runner/runner.ts";
import { defineTask } from "../host/runner/task.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { number, shownPath } from "../host/terminal/words.ts";

export interface SweepArguments extends PolicySettings {
  readonly game?: string;
  readonly seeds: number;
  readonly policy: readonly string[];
  readonly searchTicks: number;
  readonly level?: readonly string[];
  readonly config?: Record<string, unknown>;
  readonly flagAt: number;
  readonly minWinRate?: number;
}

interface PlanRequest {
  /** Whether a command needs `--game` to find the module. */
  readonly isNamed: boolean;
  readonly args: SweepArguments;
}

export async function makePlan(args: SweepArguments, runner: Runner): Promise<{ module: string; plan: SweepPlan }> {
  const all = (await openProject({ runner, game: args.game })).games.every();
  const adapted = withoutPages("sweep", all);
  const { module } = needsBot(args) ? withBot(adapted) : new Games(adapted, []).only();
  const isNamed = args.game !== undefined || all.length > 1;
  return { module, plan: loaded(await runner.call(planTask, { module }, { isNamed, args })) };
}

export const planTask = defineTask(
  import.meta.url,
  async ({ isNamed, args }: PlanRequest, { module, load }): Promise<SweepPlan> => {
    const game = await load();
    if (needsBot(args)) expectSavable(game, "sweep");
    const { cohorts = {}, weights = {} } = needsBot(args) ? botOf(game) : (game.bot ?? {});
    for (const name of args.policy) if (!isBuiltIn(name)) await importPolicy(resolve(name));
    const { samples, depth, weight = {}, risk, patience, budget, agentSeed, maxDecisions, config = {} } = args;
    checkWeights(weight, "--weight", Object.keys(weights));
    game.configShape.complete(config, "--config");
    for (const level of args.level ?? []) checkLevel(game, level);
    const levels = [...game.levels.keys()].filter((level) => args.level?.includes(level) ?? true);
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
      searchTicks: args.policy.includes("explore") ? args.searchTicks : undefined,
      flagAt: args.flagAt,
      minWinRate: args.minWinRate ?? null,
    });
    if (sizeOf(plan) <= MAX_PLAY_OUTS) return plan;
    throw new UsageError(
      `that is ${number(sizeOf(plan))} play-outs, over the limit of ${number(MAX_PLAY_OUTS)}; lower --seeds, or name a --level`,
    );
  },
);

/** With its keys sorted, a plan prints the same whether it came from arguments or from a reformatted shard. */
export function inOneSpelling(plan: SweepPlan): SweepPlan {
  return JSON.parse(stringify(plan) as string);
}

function needsBot({ policy }: SweepArguments): boolean {
  return BOT_POLICY_NAMES.some((name) => policy.includes(name));
}

function withBot(all: readonly ListedGame[]): ListedGame {
  const playable = all.filter(({ hasBot }) => hasBot);
  if (playable.length <= 1) return playable[0] ?? all[0];
  const choices = playable.map(({ module }) => shownPath(module)).join(", ");
  throw new UsageError(`several games have a bot; choose one with --game: ${choices}`);
}
