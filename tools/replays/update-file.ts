/** Accepts an intended change for one file: the expected values become today's. The inputs stay, except in a repair. */
import type { PolicySettings } from "../../src/bots/built-in.ts";
import { type Repair, repairReplay } from "../../src/bots/repair.ts";
import type { Game } from "../../src/core/declare/game.ts";
import { unwrap } from "../../src/core/failure.ts";
import type { Replay } from "../../src/replay/replay.ts";
import { rerunReplay } from "../../src/replay/rerun.ts";
import { readReplayFile } from "../files/read.ts";
import { type Refusal, type RunResult, refusal, verifyAs } from "./verify-file.ts";
import { THIS_ENGINE, writeReplay } from "./write-replay.ts";

export interface RunUpdate {
  readonly file: string;
  readonly ok: boolean;
  /** `ends-differently` is overruled by force. `crashed` and `unrepeatable` never are. `no-bot` and `no-win` are failed repairs. */
  readonly status:
    | "unchanged"
    | "updated"
    | "repaired"
    | "no-bot"
    | "no-win"
    | "ends-differently"
    | "crashed"
    | "unrepeatable";
  /** How the file verified before. */
  readonly before: RunResult;
  /** Set with `repaired`. `ticks` is the new length. */
  readonly repair?: Omit<Repair, "replay"> & { readonly ticks: number };
}

export interface UpdateOptions {
  readonly force?: boolean;
  /** How the bots play, if they may finish a run that no longer wins. */
  readonly repair?: PolicySettings;
}

export type UpdateResult = RunUpdate | Refusal;

export async function updateFile(
  file: string,
  gameWithId: (id: string) => Game,
  { force, repair }: UpdateOptions,
): Promise<UpdateResult> {
  try {
    const replay = readReplayFile(file);
    const game = gameWithId(replay.game.id);
    const before = verifyAs(file, game, replay);
    if (before.status === "refused") return before;
    if (before.status === "passed") return { file, ok: true, status: "unchanged", before };
    if (before.status === "crashed") return { file, ok: false, status: "crashed", before };
    if (!before.endsAsRecorded && !force) {
      const wasWin = replay.expected.outcome?.result === "win";
      if (wasWin && repair) return await repairFile(game, replay, before, repair);
      return { file, ok: false, status: "ends-differently", before };
    }
    const fresh = unwrap(rerunReplay(game, replay));
    const isRepeat = fresh.expected.outcome?.result === before.outcome?.result;
    const ok = isRepeat && (await writeReplay(file, game, fresh)).written;
    return { file, ok, status: ok ? "updated" : "unrepeatable", before };
  } catch (error) {
    return refusal(file, error);
  }
}

async function repairFile(game: Game, old: Replay, before: RunResult, settings: PolicySettings): Promise<RunUpdate> {
  const { file } = before;
  if (!game.bot) return { file, ok: false, status: "no-bot", before };
  const found = repairReplay(game, old, settings, { recordedOn: THIS_ENGINE });
  if (!found) return { file, ok: false, status: "no-win", before };
  const { replay, ...repair } = found;
  if (!(await writeReplay(file, game, replay)).written) return { file, ok: false, status: "unrepeatable", before };
  return { file, ok: true, status: "repaired", before, repair: { ...repair, ticks: replay.length } };
}
