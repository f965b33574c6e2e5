/** In a game's process: verifies a replay that is not yet a file. */
import { unwrap } from "../../src/core/failure.ts";
import { decodeReplay } from "../../src/replay/file/decode.ts";
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { loadGame } from "../project/games.ts";
import { type VerifyResult, verifyAs } from "../replays/verify-file.ts";

export default async function tryReplayTask({ module, text }: { module: string; text: string }): Promise<VerifyResult> {
  return verifyAs("the run", await loadGame(module), unwrap(decodeReplay(text)), [HEARTBEAT]);
}
