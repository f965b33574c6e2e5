/** `ticktape record` */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { builtInPolicy, POLICY_NAMES, type PolicySettings } from "../../src/bots/built-in.ts";
import { type PlayOut, playOut } from "../../src/bots/play-out.ts";
import { playPolicy } from "../../src/bots/play-policy.ts";
import type { Policy } from "../../src/bots/policy.ts";
import { botOf } from "../../src/bots/seam.ts";
import { BASELINE } from "../../src/core/declare/bot.ts";
import type { Game } from "../../src/core/declare/game.ts";
import { expectObject, refuseName } from "../../src/core/expect.ts";
import { createSim } from "../../src/core/sim/create-sim.ts";
import { MAX_SEED } from "../../src/core/state/rng.ts";
import { systemFailureOf } from "../../src/replay/crash.ts";
import { record } from "../../src/replay/record.ts";
import { MAX_REPLAY_TICKS, type Replay } from "../../src/replay/replay.ts";
import { REPLAY_SUFFIX } from "../files/names.ts";
import { REPLAY_OUTPUT, replaceReplay } from "../files/replay-output.ts";
import { checkOutput, createFile } from "../files/write.ts";
import { loadGames } from "../project/games.ts";
import { importDefault } from "../project/import-default.ts";
import { loadProject } from "../project/project.ts";
import { THIS_ENGINE, writeReplay } from "../replays/write-replay.ts";
import { recordLines, shortfallLines } from "../report/record-report.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { type CommonFlags, gameOption, integer, jsonObject, print, reportingCommand } from "./command.ts";
import { refusePolicyOptions, withPolicyOptions } from "./policy-flags.ts";

const DEFAULT_SECONDS = 600;

interface Flags extends CommonFlags, PolicySettings {
  readonly policy: string;
  readonly seed: number;
  readonly out: string;
  readonly level?: string;
  readonly cohort: string;
  readonly config?: Record<string, unknown>;
  readonly ticks?: number;
  readonly force?: boolean;
}

const command = reportingCommand("record", "write a replay by running a policy headless")
  .requiredOption(
    "--policy <name or module>",
    `${POLICY_NAMES.join(", ")}, or a module whose default export turns read-only state into actions`,
  )
  .requiredOption("--seed <n>", "the run's seed", integer(0, MAX_SEED))
  .requiredOption("--out <file>", `the file to write; fixtures are found by the ending ${REPLAY_SUFFIX}`)
  .option("--level <name>", "the level to start in (default: the game's first)")
  .option("--cohort <name>", "one of the bot's named configs, as in a sweep", BASELINE)
  .option("--config <json>", "values for the game's config, over the cohort's", jsonObject)
  .option(
    "--ticks <n>",
    "stop after this many ticks (default for a module: ten minutes of game time)",
    integer(0, MAX_REPLAY_TICKS),
  )
  .option("--force", "replace the file if it is a replay")
  .addOption(gameOption());

export default withPolicyOptions(command).action(async (flags: Flags) => {
  if (!POLICY_NAMES.some((name) => name === flags.policy))
    refusePolicyOptions(command, `--policy to be one of ${POLICY_NAMES.join(", ")}`);
  const file = shownPath(flags.out);
  const taken = new UsageError(`${file} exists; pass --force to replace it`);
  checkOutput(file, REPLAY_OUTPUT);
  if (existsSync(file) && !flags.force) throw taken;
  const { game } = (await loadGames(await loadProject(flags))).only();
  const { replay, played } = await play(game, flags);
  const result = await writeReplay(file, game, replay, (_, text) => {
    if (flags.force) replaceReplay(file, text);
    else if (!createFile(file, text)) throw taken;
  });
  const shortfall = played && result.written && !replay.crash ? shortfallLines(flags.policy, played) : [];
  const ok = result.replayed.ok && shortfall.length === 0;
  const { outcome, finalHash } = replay.expected;
  const data = { file, ok, ticks: replay.length, outcome, finalHash, playOut: played, ...result };
  print(flags, { exitCode: ok ? 0 : 1, data, lines: [...recordLines(replay, result), ...shortfall] });
});

async function play(game: Game, flags: Flags): Promise<{ replay: Replay; played?: PlayOut }> {
  const { seed, level, ticks, cohort, agentSeed } = flags;
  const sim = createSim(game, { seed, level, config: configOf(game, flags) });
  const recorder = record(sim, { recordedOn: THIS_ENGINE });
  const name = POLICY_NAMES.find((name) => name === flags.policy);
  if (name) {
    const maxDecisions = Math.min(
      flags.maxDecisions,
      Math.floor((ticks ?? MAX_REPLAY_TICKS) / botOf(game).decisionTicks),
    );
    const played = playOut(sim, builtInPolicy(name, flags), { agentSeed, cohort, maxDecisions });
    return { replay: recorder.finish(), played };
  }
  const policy = (await importDefault(
    resolve(flags.policy),
    `the policy (the built-in ones are ${POLICY_NAMES.join(", ")})`,
  )) as Policy;
  // A crash is part of the recording, and is reported when that is replayed.
  systemFailureOf(() => playPolicy(sim, policy, ticks ?? DEFAULT_SECONDS * game.tickRate));
  return { replay: recorder.finish() };
}

function configOf(game: Game, { cohort, config }: Flags): Flags["config"] {
  if (cohort === BASELINE) return config;
  const { cohorts } = botOf(game);
  if (!Object.hasOwn(cohorts, cohort)) refuseName("cohort", cohort, [BASELINE, ...Object.keys(cohorts)]);
  return { ...cohorts[cohort], ...expectObject(config ?? {}, "--config") };
}
