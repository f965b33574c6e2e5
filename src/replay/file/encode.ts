/** Writes a replay as the text of a `*.replay.json` file. The same replay always gives the same text. */
import { base64 } from "@scure/base";
import { HASH_VERSION } from "../../core/internal.ts";
import { layOut } from "./lay-out.ts";
import { checkReplayLimits } from "./limits.ts";
import type { Replay } from "./replay.ts";
import { REPLAY_FORMAT, REPLAY_VERSION } from "./schema.ts";
import { writeActions } from "./write-actions.ts";

const CHECKS_PER_LINE = 600;

export function encodeReplay(replay: Replay): string {
  checkReplayLimits(replay);
  const { outcome, finalHash, checks, keyframes } = replay.expected;
  return layOut({
    format: REPLAY_FORMAT,
    formatVersion: REPLAY_VERSION,
    game: replay.game,
    recordedOn: replay.recordedOn,
    tickRate: replay.tickRate,
    seed: replay.seed,
    level: replay.level,
    config: replay.config,
    length: replay.length,
    crash: replay.crash ?? undefined,
    start: replay.start ?? undefined,
    actions: writeActions(replay.actions),
    expected: { outcome, hashVersion: HASH_VERSION, finalHash, checks: writeChecks(checks), keyframes },
  });
}

function writeChecks(checks: Uint32Array): string[] {
  const lines: string[] = [];
  for (let from = 0; from < checks.length; from += CHECKS_PER_LINE) {
    lines.push(base64.encode(new Uint8Array(checks.slice(from, from + CHECKS_PER_LINE).buffer)));
  }
  return lines;
}
