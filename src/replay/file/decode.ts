/** Reads the text of a replay file. It checks all that can be checked without the game, and never runs anything. */
import { base64 } from "@scure/base";
import stringify from "fast-json-stable-stringify";
import type { Result, Snapshot } from "../../core/index.ts";
import { HASH_VERSION } from "../../core/internal.ts";
import {
  attempt,
  attemptAs,
  type FieldValues,
  fail,
  fromPortable,
  refuse,
  refuseName,
  show,
} from "../../values/internal.ts";
import { conform } from "./conform.ts";
import { unpackEventChecks } from "./event-checks.ts";
import { expectKind } from "./expect-kind.ts";
import { fingerprints as todaysFingerprints } from "./fingerprints.ts";
import { parseJson } from "./json-text.ts";
import { checkReplayLimits, checkSnapshotLimits } from "./limits.ts";
import { readActions } from "./read-actions.ts";
import { DEFINITION, type Keyframe, type NamedPolicy, type Packed, type Replay } from "./replay.ts";
import { keyframe, observedLine, REPLAY_VERSIONS, type ReplayFile, replayFile } from "./schema.ts";

export function decodeReplay(text: string): Result<Replay> {
  if (typeof text !== "string") refuse("the argument of decodeReplay", "the text of the file", text);
  return attemptAs("bad-replay", () => readReplay(parseJson(text)));
}

/** As `decodeReplay`, for parsed JSON. Throws. */
export function readReplay(data: unknown): Replay {
  checkVersions(expectKind(data, "replay"));
  const file = conform(replayFile, data);
  const { game, tickRate, seed, level, length, recordedOn, crash = null, references, expected } = file;
  const { fingerprints } = expected;
  if (fingerprints?.definition === DEFINITION) conform(todaysFingerprints, fingerprints, "expected.fingerprints");
  const { events = {}, diagnostics = {}, values = {} } = file.summary ?? {};
  const firstTick = file.start?.tick ?? 0;
  const lastTick = firstTick + length;
  fromPortable(file.config, "config");
  checkStart(file);
  const stray =
    references?.entities.findIndex(
      ({ kind, values }) => values.length !== 6 * (references.kinds[kind]?.[1].length ?? -1),
    ) ?? -1;
  if (stray >= 0) fail("bad-replay", `references.entities[${stray}] does not fit its kind`);
  if (crash && crash.tick !== lastTick + 1)
    refuse("crash.tick", `${lastTick + 1}, the tick after the last`, crash.tick);
  const checks = readChecks(expected.checks, length);
  const eventChecks =
    expected.eventChecks && unpackEventChecks(readBytes(expected.eventChecks, "expected.eventChecks"), length);
  const keyframes = readKeyframes(expected, firstTick, lastTick);
  const actions = readActions(file.actions, firstTick, lastTick);
  const observed = expected.observed?.map((line, index) => conform(observedLine, line, `expected.observed[${index}]`));
  const replay = {
    game,
    tickRate,
    seed,
    level,
    config: file.config as FieldValues,
    ...(file.formatVersion === 1 && { hasWholeConfig: true as const }),
    start: (file.start as Snapshot | undefined) ?? null,
    length,
    actions,
    crash,
    recordedOn,
    ...(file.build !== undefined && { build: file.build }),
    ...(references && { references }),
    expected: {
      outcome: expected.outcome,
      finalHash: expected.finalHash,
      checks,
      ...(eventChecks && { eventChecks }),
      ...(expected.holdsNaN && { holdsNaN: true as const }),
      keyframes,
      ...(observed && { observed }),
      ...(fingerprints && { fingerprints }),
    },
    ...(fingerprints && { summary: { events, diagnostics, values } }),
    ...(file.proves && { proves: file.proves }),
    ...(file.policy && { policy: file.policy as NamedPolicy }),
  };
  checkReplayLimits(replay);
  return replay;
}

/** Comes first, because a file of another version fails the schema in ways that would mislead. */
function checkVersions({ formatVersion, expected }: Record<string, unknown>): void {
  const { hashVersion = HASH_VERSION } = (expected ?? {}) as Record<string, unknown>;
  for (const [what, found, known] of [
    ["format", formatVersion, REPLAY_VERSIONS],
    ["hash", hashVersion, [HASH_VERSION]],
  ] as const) {
    if (known.includes(found as never)) continue;
    fail(
      "bad-replay",
      `the replay has ${what} version ${show(found)}, and this ticktape reads version ${known.join(", ").replace(/, (?=\d+$)/, " or ")}`,
    );
  }
}

function checkStart(file: ReplayFile): void {
  if (!file.start) return;
  checkSnapshotLimits(file.start, "start.");
  fromPortable(file.start.config, "start.config");
  for (const key of ["seed", "level", "config"] as const) {
    if (stringify(file.start[key]) !== stringify(file[key]))
      fail("bad-replay", `${key} is not the same as start.${key}`);
  }
}

function readChecks(lines: readonly unknown[], length: number): Uint32Array {
  const { buffer, length: size } = readBytes(lines, "expected.checks");
  if (size !== 4 * (length + 1)) {
    fail("bad-replay", `expected.checks holds ${size / 4} checks, and a replay of ${length} ticks needs ${length + 1}`);
  }
  return new Uint32Array(buffer);
}

function readBytes(lines: readonly unknown[], place: string): Uint8Array {
  const parts = lines.map((line, index) => {
    if (typeof line !== "string") refuse(`${place}[${index}]`, "a string", line);
    const part = attempt(() => base64.decode(line));
    return part.ok ? part.value : fail("bad-replay", `${place}[${index}] is damaged: it is not base64`);
  });
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

function readKeyframes(
  { keyframes: items, values = {} }: ReplayFile["expected"],
  firstTick: number,
  lastTick: number,
): Keyframe[] {
  const joined = ({ bytes, data }: (typeof values)[string]): Packed => ({
    bytes,
    data: typeof data === "string" ? data : data.join(""),
  });
  const byKey = new Map(Object.entries(values).map(([key, value]) => [key, joined(value)]));
  const keyframes = items.map((item, index): Keyframe => {
    const place = `expected.keyframes[${index}]`;
    const { tick, values: keys, ...own } = conform(keyframe, item, place);
    const shared = keys
      ?.split(" ")
      .map((key) => [key, byKey.get(key) ?? refuseName("value", key, byKey.keys(), place)]);
    return { tick, ...joined(own), ...(shared && { shared: Object.fromEntries(shared) }) };
  });
  if (keyframes.length === 0) fail("bad-replay", "expected.keyframes is empty; a replay has at least one");
  let earliest = firstTick;
  for (const [index, { tick }] of keyframes.entries()) {
    if (tick < earliest || tick > lastTick)
      refuse(`expected.keyframes[${index}].tick`, `from ${earliest} to ${lastTick}`, tick);
    earliest = tick + 1;
  }
  return keyframes;
}
