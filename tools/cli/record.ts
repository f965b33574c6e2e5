/** `ticktape record` */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { playPolicy } from "../../src/bots/play-policy.ts";
import type { Policy } from "../../src/bots/policy.ts";
import type { Game } from "../../src/core/declare/game.ts";
import { createSim } from "../../src/core/sim/create-sim.ts";
import { MAX_SEED } from "../../src/core/state/rng.ts";
import { systemFailureOf } from "../../src/replay/crash.ts";
import { record } from "../../src/replay/record.ts";
import { MAX_REPLAY_TICKS, type Replay } from "../../src/replay/replay.ts";
import { loadGames } from "../project/games.ts";
import { importDefault } from "../project/import-default.ts";
import { loadProject } from "../project/project.ts";
import { REPLAY_SUFFIX } from "../replays/files.ts";
import { THIS_ENGINE, writeReplay } from "../replays/write-replay.ts";
import { recordLines } from "../report/record-report.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { type CommonFlags, gameOption, integer, jsonObject, print, reportingCommand } from "./command.ts";

const DEFAULT_SECONDS = 600;

interface Flags extends CommonFlags {
  readonly policy: string;
  readonly seed: number;
  readonly out: string;
  readonly level?: string;
  readonly config?: Record<string, unknown>;
  readonly ticks?: number;
  readonly force?: boolean;
}

export default reportingCommand("record", "write a replay by running a policy headless")
  .requiredOption("--policy <module>", "a module whose default export turns read-only state into actions")
  .requiredOption("--seed <n>", "the run's seed", integer(0, MAX_SEED))
  .requiredOption("--out <file>", `the file to write; fixtures are found by the ending ${REPLAY_SUFFIX}`)
  .option("--level <name>", "the level to start in (default: the game's first)")
  .option("--config <json>", "values for the game's config", jsonObject)
  .option("--ticks <n>", "stop after this many ticks (default: ten minutes of game time)", integer(0, MAX_REPLAY_TICKS))
  .option("--force", "replace the file if it exists")
  .addOption(gameOption())
  .action(async (flags: Flags) => {
    const file = shownPath(flags.out);
    if (existsSync(file) && !flags.force) throw new UsageError(`${file} exists; pass --force to replace it`);
    const { game } = (await loadGames(await loadProject(flags))).only();
    const replay = play(game, (await importDefault(resolve(flags.policy), "the policy")) as Policy, flags);
    const result = await writeReplay(file, game, replay);
    const ok = result.replayed.ok;
    const { outcome, finalHash } = replay.expected;
    const data = { file, ok, ticks: replay.length, outcome, finalHash, ...result };
    print(flags, { exitCode: ok ? 0 : 1, data, lines: recordLines(replay, result) });
  });

function play(game: Game, policy: Policy, { seed, level, config, ticks }: Flags): Replay {
  const sim = createSim(game, { seed, level, config });
  const recorder = record(sim, { recordedOn: THIS_ENGINE });
  // A crash is part of the recording, and is reported when that is replayed.
  systemFailureOf(() => playPolicy(sim, policy, ticks ?? DEFAULT_SECONDS * game.tickRate));
  return recorder.finish();
}
