/** The one way a replay reaches the disk: its very text is read back and replayed first. */
import type { Game } from "../../src/core/declare/game.ts";
import { decodeReplay } from "../../src/replay/file/decode.ts";
import { encodeReplay } from "../../src/replay/file/encode.ts";
import type { Replay } from "../../src/replay/replay.ts";
import { replaceReplay } from "../files/replay-output.ts";
import { refusal, type VerifyResult, verifyAs } from "./verify-file.ts";

export const THIS_ENGINE = `Bun ${process.versions.bun} on ${process.platform} ${process.arch}`;

export interface Written {
  readonly written: boolean;
  readonly replayed: VerifyResult;
}

/** Writes only a replay that does the same again: one that passes, or crashes where it was recorded crashing. */
export async function writeReplay(file: string, game: Game, replay: Replay, write = replaceReplay): Promise<Written> {
  const text = encodeReplay(replay);
  const decoded = decodeReplay(text);
  const replayed = decoded.ok ? verifyAs(file, game, decoded.value) : refusal(file, decoded.error);
  const written = replayed.ok || (replayed.status === "crashed" && replayed.tick === replay.crash?.tick);
  if (written) write(file, text);
  return { written, replayed };
}
