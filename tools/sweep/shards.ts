/** A shard's file, and the merge. Only a whole set of shards of one plan is merged. */
import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { MAX_PLAY_OUTS, type Played, positionsOf, type SweepPlan, sizeOf } from "../../src/bots/internal.ts";
import { conform, parseJson } from "../../src/replay/internal.ts";
import { aboutFile, readText } from "../host/files/read.ts";
import type { Shard } from "../host/flags/process-options.ts";
import { settingsSchema } from "../host/policies/named-policy.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { counted, shownPath } from "../host/terminal/words.ts";
import { inOneSpelling } from "./make-plan.ts";

const FORMAT = "ticktape-sweep-shard-1";

const positive = z.int().check(z.minimum(1));
const rate = z.number().check(z.minimum(0), z.maximum(1));
const some = <Item extends z.ZodMiniType>(item: Item) => z.array(item).check(z.minLength(1));
const lengths = { decisions: z.int(), turns: z.number() };

const shardSchema = z.object({
  shard: z.strictObject({ index: positive, count: positive }),
  plan: z.strictObject({
    game: z.strictObject({ id: z.string(), version: z.int(), module: z.optional(z.string()) }),
    levels: some(z.nullable(z.string())),
    policies: some(z.string()),
    cohorts: some(z.string()),
    seeds: positive.check(z.maximum(MAX_PLAY_OUTS)),
    config: z.record(z.string(), z.unknown()),
    settings: settingsSchema,
    searchTicks: z.optional(positive),
    flagAt: rate,
    minWinRate: z.nullable(rate),
  }),
  played: z.array(
    z.discriminatedUnion("result", [
      z.strictObject({ result: z.enum(["win", "capped"]), ...lengths }),
      z.strictObject({ result: z.enum(["loss", "crash"]), cause: z.string(), phase: z.string(), ...lengths }),
    ]),
  ),
});

export interface PlayedPlan {
  readonly plan: SweepPlan;
  readonly played: readonly Played[];
}

type ShardFile = PlayedPlan & { readonly file: string; readonly shard: Shard };

export function shardData(shard: Shard, { plan, played }: PlayedPlan): object {
  return { format: FORMAT, shard, plan, played };
}

export function mergeShards(files: readonly string[]): PlayedPlan {
  const shards = files.map((file) => aboutFile(file, () => readShard(file)));
  const [first] = shards;
  const { count } = first.shard;
  const byIndex = new Map<number, ShardFile>();
  for (const other of shards) {
    const differing = differences(first, other);
    if (differing.length > 0)
      throw new UsageError(
        `${first.file} and ${other.file} are of different sweeps: they differ in ${differing.join(", ")}`,
      );
    const { index } = other.shard;
    const twin = byIndex.get(index);
    if (twin) throw new UsageError(`shard ${index}/${count} is given twice: ${twin.file} and ${other.file}`);
    byIndex.set(index, other);
  }
  for (let index = 1; index <= count; index++) {
    if (byIndex.has(index)) continue;
    throw new UsageError(`shard ${index}/${count} is missing: got ${counted(shards.length, "file")} of ${count}`);
  }
  shards.sort((a, b) => a.shard.index - b.shard.index);
  const played = positionsOf(first.plan).map((at) => shards[at % count].played[Math.floor(at / count)]);
  return { plan: first.plan, played };
}

function readShard(file: string): ShardFile {
  const data = parseJson(readText(file));
  if ((data as { format?: unknown } | null)?.format !== FORMAT)
    throw new UsageError("this is not what ticktape sweep --shard i/n prints");
  const { shard, plan, played } = conform(shardSchema, data);
  if (shard.index > shard.count) throw new UsageError(`there is no shard ${shard.index}/${shard.count}`);
  const expected = Math.floor((sizeOf(plan) - shard.index) / shard.count) + 1;
  if (played.length !== expected)
    throw new UsageError(`it has ${counted(played.length, "play-out")}, and this shard must have ${expected}`);
  return { file: shownPath(file), shard, plan: inOneSpelling(plan), played };
}

function differences(a: ShardFile, b: ShardFile): string[] {
  const [left, right] = [a, b].map(
    ({ plan: { settings, ...rest }, shard }): Record<string, unknown> => ({
      ...rest,
      ...settings,
      "the number of shards": shard.count,
    }),
  );
  return Object.keys(left).filter((key) => !isDeepStrictEqual(left[key], right[key]));
}
