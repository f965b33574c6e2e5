/** Accepts an intended change for one file: the inputs stay, and the expected values become today's. */
import type { Game } from "../../src/core/declare/game.ts";
import { unwrap } from "../../src/core/failure.ts";
import { rerunReplay } from "../../src/replay/rerun.ts";
import { readReplayFile } from "./files.ts";
import { type Refusal, type RunResult, refusal, verifyAs } from "./verify-file.ts";
import { writeReplay } from "./write-replay.ts";

export interface RunUpdate {
  readonly file: string;
  readonly ok: boolean;
  /** `ends-differently` is overruled by force. `crashed` and `unrepeatable` never are. */
  readonly status: "unchanged" | "updated" | "ends-differently" | "crashed" | "unrepeatable";
  /** How the file verified before. */
  readonly before: RunResult;
}

export type UpdateResult = RunUpdate | Refusal;

export async function updateFile(
  file: string,
  gameWithId: (id: string) => Game,
  force: boolean,
): Promise<UpdateResult> {
  try {
    const replay = readReplayFile(file);
    const game = gameWithId(replay.game.id);
    const before = verifyAs(file, game, replay);
    if (before.status === "refused") return before;
    if (before.status === "passed") return { file, ok: true, status: "unchanged", before };
    if (before.status === "crashed") return { file, ok: false, status: "crashed", before };
    if (!before.endsAsRecorded && !force) return { file, ok: false, status: "ends-differently", before };
    const fresh = unwrap(rerunReplay(game, replay));
    const isRepeat = fresh.expected.outcome?.result === before.outcome?.result;
    const ok = isRepeat && (await writeReplay(file, game, fresh)).written;
    return { file, ok, status: ok ? "updated" : "unrepeatable", before };
  } catch (error) {
    return refusal(file, error);
  }
}
