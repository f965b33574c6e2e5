/** The shape of a replay file. The reader and the published JSON Schema both come from here. */
import * as z from "zod/mini";
import { HASH_VERSION, MAX_SEED, SNAPSHOT_FORMAT } from "../../core/internal.ts";
import { MAX_PLAYER, MAX_POINTER, MAX_TICK_RATE } from "../../values/internal.ts";
import { fingerprints, otherFingerprints, references, summary } from "./fingerprints.ts";
import { MAX_UNPACKED_BYTES } from "./packed.ts";
import {
  MAX_BUILD_LENGTH,
  MAX_CLAIM_LENGTH,
  MAX_CLAIMS,
  MAX_REPLAY_TICKS,
  REPLAY_FORMAT,
  REPLAY_VERSION,
} from "./replay.ts";

/** Each version only adds to the one before, so one schema reads them all. */
export const REPLAY_VERSIONS = [1, 2, REPLAY_VERSION];

const within = (min: number, max: number): z.core.$ZodCheck<number>[] => [z.gte(min), z.lte(max)];
const count = z.int().check(z.gte(0));
const name = z.string().check(z.minLength(1));
const seed = z.int().check(...within(0, MAX_SEED));
const player = z.optional(z.int().check(...within(0, MAX_PLAYER)));
const coordinate = z.number().check(...within(-MAX_POINTER, MAX_POINTER));
const fields = z.record(z.string(), z.unknown());

/** One line of `actions`, by its second item. */
export const actionLines = {
  press: z.tuple([count, z.literal("press"), name, player]),
  release: z.tuple([count, z.literal("release"), name, player]),
  axis: z.tuple([count, z.literal("axis"), name, z.number().check(...within(-1, 1)), player]),
  pointer: z.tuple([count, z.literal("pointer"), name, coordinate, coordinate, player]),
  intent: z.tuple([count, z.literal("intent"), name, fields, player]),
  pose: z.tuple([count, z.literal("pose"), name, z.array(z.unknown())]),
  "axis-run": z.tuple([count, z.literal("axis-run"), name, z.string(), player]),
  "pointer-run": z.tuple([count, z.literal("pointer-run"), name, z.string(), player]),
};

export type ActionLine = z.infer<(typeof actionLines)[keyof typeof actionLines]>;

const header = {
  $schema: z.optional(z.string()),
  format: z.literal(REPLAY_FORMAT),
  formatVersion: z.literal(REPLAY_VERSIONS),
  game: z.strictObject({ id: name, version: count }),
  proves: z.optional(z.array(name.check(z.maxLength(MAX_CLAIM_LENGTH))).check(z.maxLength(MAX_CLAIMS))),
  policy: z.optional(z.looseObject({ name })),
  summary: z.optional(summary),
  recordedOn: z.string(),
  build: z.optional(z.string().check(z.maxLength(MAX_BUILD_LENGTH))),
  tickRate: z.int().check(...within(1, MAX_TICK_RATE)),
  seed,
  level: z.nullable(z.string()),
  config: fields,
  length: z.int().check(...within(0, MAX_REPLAY_TICKS)),
  references: z.optional(references),
  crash: z.optional(z.strictObject({ tick: count, system: z.string(), message: z.string() })),
  // The rest of a snapshot can only be checked against its game.
  start: z.optional(z.looseObject({ format: z.literal(SNAPSHOT_FORMAT), tick: count, seed })),
};

/** Base64, which version 1 has as one text and version 2 splits over lines. */
const packed = { bytes: z.int().check(...within(1, MAX_UNPACKED_BYTES)), data: z.union([name, z.array(z.string())]) };

const ending = {
  outcome: z.nullable(z.strictObject({ result: name, cause: z.optional(name), phase: z.optional(name) })),
  hashVersion: z.literal(HASH_VERSION),
  finalHash: z.string().check(z.regex(/^[0-9a-f]{16}$/)),
  holdsNaN: z.optional(z.literal(true)),
  values: z.optional(z.record(z.string().check(z.regex(/^[0-9a-f]{16}$/)), z.strictObject(packed))),
};

export const keyframe = z.strictObject({ tick: count, ...packed, values: z.optional(z.string()) });

export const observedLine = z.tuple([name, z.string().check(z.regex(/^[.tb]+$/))]);

const list = z.array(z.unknown());

/**
 * Leaves the items of lists to be checked one by one. zod would gather an issue for each of a million bad items, and
 * a line of `actions` gets a far clearer error from its own type than from a union.
 */
export const replayFile = z.strictObject({
  ...header,
  expected: z.strictObject({
    ...ending,
    observed: z.optional(list),
    fingerprints: z.optional(otherFingerprints),
    checks: list,
    eventChecks: z.optional(list),
    keyframes: list,
  }),
  actions: list,
});

export type ReplayFile = z.infer<typeof replayFile>;

export function replayJsonSchema(): object {
  const lines = z.array(z.string());
  const file = z.strictObject({
    ...header,
    expected: z.strictObject({
      ...ending,
      observed: z.optional(z.array(observedLine)),
      fingerprints: z.optional(z.union([fingerprints, otherFingerprints])),
      checks: lines,
      eventChecks: z.optional(lines),
      keyframes: z.array(keyframe),
    }),
    actions: z.array(z.union(Object.values(actionLines))),
  });
  return { title: "ticktape replay", ...z.toJSONSchema(file) };
}
