/**
 * Writes a replay as the text of a `*.replay.json` file: first what a reviewer can read, then the inputs, and last what
 * only a program can. The same replay always gives the same text.
 */

import { base64 } from "@scure/base";
import stringify from "fast-json-stable-stringify";
import { HASH_VERSION } from "../../core/internal.ts";
import { compareText } from "../../values/internal.ts";
import { packEventChecks } from "./event-checks.ts";
import { layOut } from "./lay-out.ts";
import { checkReplayLimits } from "./limits.ts";
import { endTickOf, type Packed, REPLAY_FORMAT, REPLAY_VERSION, type Replay } from "./replay.ts";
import { writeActions } from "./write-actions.ts";

export function encodeReplay(replay: Replay): string {
  checkReplayLimits(replay);
  const { outcome, finalHash, checks, eventChecks, keyframes, fingerprints } = replay.expected;
  const values = keyframes.flatMap(({ shared = {} }) => Object.entries(shared)).sort(([a], [b]) => compareText(a, b));
  const file = {
    format: REPLAY_FORMAT,
    formatVersion: REPLAY_VERSION,
    game: replay.game,
    proves: replay.proves,
    policy: replay.policy,
    summary: { ending: endingOf(replay), ...replay.summary },
    recordedOn: replay.recordedOn,
    ...(replay.build !== undefined && { build: replay.build }),
    tickRate: replay.tickRate,
    seed: replay.seed,
    level: replay.level,
    config: replay.config,
    length: replay.length,
    crash: replay.crash ?? undefined,
    start: replay.start ?? undefined,
    actions: writeActions(replay.actions),
    references: replay.references,
    expected: {
      outcome,
      hashVersion: HASH_VERSION,
      finalHash,
      holdsNaN: replay.expected.holdsNaN,
      observed: replay.expected.observed,
      fingerprints,
      checks: [base64.encode(new Uint8Array(checks.slice().buffer))],
      eventChecks: eventChecks && [base64.encode(packEventChecks(eventChecks))],
      keyframes: keyframes.map(({ tick, shared, ...packed }) => ({
        tick,
        values: shared && Object.keys(shared).join(" "),
        ...inLines(packed),
      })),
      values: values.length > 0 ? Object.fromEntries(values.map(([key, packed]) => [key, inLines(packed)])) : undefined,
    },
  };
  // All that an update rewrites has one line for each key, so that its diff is short however long the run is.
  return layOut(file, [file.summary], [file.references, ...Object.values(file.expected)]);
}

/** Whether two replays are of the same run, whatever else their files say. */
export function isSameRun(a: Replay, b: Replay): boolean {
  const [left, right] = [a, b].map(({ game, seed, start, actions, crash, expected: { checks, finalHash } }) =>
    stringify([game.id, seed, start, actions, crash, checks.join(), finalHash]),
  );
  const [these, those] = [a, b].map(({ expected }) => expected.eventChecks);
  return left === right && (!these || !those || these.every((check, slot) => check === those[slot]));
}

function endingOf(replay: Replay): string {
  const { crash, expected } = replay;
  if (crash) return `a crash in ${crash.system}, at tick ${crash.tick}`;
  const { result = "no outcome", cause, phase } = expected.outcome ?? {};
  const details = [cause, phase].filter((detail) => detail !== undefined).join(", ");
  return `${result}${details && ` (${details})`}, at tick ${endTickOf(replay)}`;
}

function inLines({ bytes, data }: Packed): { bytes: number; data: string[] } {
  return { bytes, data: [data] };
}
