/** How much a file may hold. The reader and the writer make the same checks, so nothing is written that cannot be read. */
import { checkGridTotals } from "../../core/internal.ts";
import {
  expectInteger,
  expectWithin,
  isPlainObject,
  MAX_DRAWS,
  MAX_FILE_ENTITIES,
  MAX_TICK,
  show,
} from "../../values/internal.ts";
import { MAX_UNPACKED_BYTES, maxUnpackedBytes } from "./packed.ts";
import { lastTickOf, MAX_REPLAY_ACTIONS, MAX_REPLAY_TICKS, type Replay } from "./replay.ts";

/** A tick cannot be interrupted, so this bounds the work that a file can put into one. */
const MAX_TICK_ACTIONS = 20_000;

/** Looks only at sizes. What has the wrong shape is left to the reader that knows the game. */
export function checkSnapshotLimits(snapshot: unknown, prefix = ""): void {
  if (!isPlainObject(snapshot)) return;
  const { tick, rng, entities, held, pending } = snapshot;
  if (typeof tick === "number") expectInteger(tick, `${prefix}tick`, 0, MAX_TICK);
  if (Array.isArray(entities)) expectWithin(entities.length, MAX_FILE_ENTITIES, `${prefix}entities`, "entities");
  if (Array.isArray(held)) expectWithin(held.length, MAX_TICK_ACTIONS, `${prefix}held`, "actions");
  if (Array.isArray(pending)) expectWithin(pending.length, MAX_TICK_ACTIONS, `${prefix}pending`, "actions");
  for (const [path, draws] of isPlainObject(rng) ? Object.entries(rng) : []) {
    if (typeof draws === "number") expectWithin(draws, MAX_DRAWS, `${prefix}rng ${show(path)}`, "draws");
  }
  checkGridTotals(snapshot, prefix ? "the start state" : "the state");
}

export function checkReplayLimits(replay: Replay): void {
  const { start, length, actions, expected } = replay;
  checkSnapshotLimits(start, "start.");
  expectWithin(length, MAX_REPLAY_TICKS, "length", "ticks");
  expectWithin(lastTickOf(replay), MAX_TICK, "start.tick + length", "ticks");
  expectWithin(actions.length, MAX_REPLAY_ACTIONS, "actions", "actions");
  const withData = actions.filter(({ type }) => type === "intent" || type === "pose");
  checkGridTotals([replay.config, withData], "the config and the actions");
  for (let index = MAX_TICK_ACTIONS; index < actions.length; index++) {
    const { tick } = actions[index];
    if (actions[index - MAX_TICK_ACTIONS].tick !== tick) continue;
    const count = actions.findLastIndex((action) => action.tick === tick) + 1 - (index - MAX_TICK_ACTIONS);
    expectWithin(count, MAX_TICK_ACTIONS, `actions, at tick ${tick}`, "actions in one tick");
  }
  for (const [index, keyframe] of expected.keyframes.entries()) {
    const pieces = [keyframe, ...Object.values(keyframe.shared ?? {})];
    for (const { bytes, data } of pieces)
      expectWithin(bytes, maxUnpackedBytes(data.length), `expected.keyframes[${index}].bytes`, "bytes for its data");
    const total = pieces.reduce((sum, { bytes }) => sum + bytes, 0);
    expectWithin(total, MAX_UNPACKED_BYTES, `expected.keyframes[${index}]`, "bytes with its values");
  }
}
