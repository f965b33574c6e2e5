/** Keyframes: compressed snapshots that let a mismatch be shown field by field, with only the file at hand. */
import type { Json, Snapshot } from "../../core/index.ts";
import { checkGridTotals, hashText, holdersOf, toHex } from "../../core/internal.ts";
import { fail, isPlainObject } from "../../values/internal.ts";
import { packJson, unpackJson } from "./packed.ts";
import type { Keyframe, Packed } from "./replay.ts";

/** Characters of keyframe data in one replay. The last keyframe is kept even if it alone is larger. */
const KEYFRAME_BUDGET = 100_000;

/** A field whose JSON has this many characters is kept once in a file, however many keyframes hold it. */
const LARGE_VALUE = 1024;

/** Throws if the keyframe is damaged. */
export function unpackKeyframe(keyframe: Keyframe): Snapshot {
  const { tick, shared = {} } = keyframe;
  const place = `the keyframe of tick ${tick}`;
  // A value may be used once, so that a small file cannot hold a huge world by repeating one.
  const unused = new Map(Object.entries(shared));
  const snapshot = mapFields(unpackJson(keyframe, place) as Snapshot, (value) => {
    const key =
      isPlainObject(value) && typeof value.$ === "string" && value.$.startsWith("#") ? value.$.slice(1) : undefined;
    if (key === undefined) return value;
    const packed = unused.get(key) ?? fail("bad-replay", `${place} lacks the value ${key}`);
    unused.delete(key);
    return unpackJson(packed, place) as Json;
  });
  checkGridTotals(snapshot, place);
  return snapshot;
}

/** Replaces the value of each field of each holder, in place. */
function mapFields(snapshot: Snapshot, change: (value: Json) => Json): Snapshot {
  for (const { kind, fields } of holdersOf(snapshot)) {
    if (kind !== "entity" && kind !== "resource" && kind !== "part") continue;
    for (const values of Object.values(fields) as Record<string, Json>[]) {
      for (const name in values) values[name] = change(values[name]);
    }
  }
  return snapshot;
}

/**
 * Packs as many of `ticks` as fit the budget, evenly spread: the last, and then whole rounds that each halve the
 * gaps. Only the rounds that are tried pay for their snapshots.
 */
export function packKeyframes(ticks: readonly number[], snapshotAt: (tick: number) => Snapshot): Keyframe[] {
  const last = ticks.length - 1;
  const values = new Map<string, Packed>();
  let spent = 0;
  function pack(tick: number): Keyframe {
    const shared: Record<string, Packed> = {};
    const snapshot = mapFields(snapshotAt(tick), (value) => {
      const text = typeof value === "number" ? "" : JSON.stringify(value);
      const key = text.length < LARGE_VALUE ? undefined : toHex(hashText(text));
      if (key === undefined || key in shared) return value;
      shared[key] = values.get(key) ?? packJson(text);
      if (!values.has(key)) spent += shared[key].data.length;
      values.set(key, shared[key]);
      return { $: `#${key}` };
    });
    const packed = packJson(JSON.stringify(snapshot));
    spent += packed.data.length;
    return { tick, ...packed, ...(Object.keys(shared).length > 0 && { shared }) };
  }
  const kept = [pack(ticks[last])];
  const tried = new Set([last]);
  for (let stride = 1 << (32 - Math.clz32(last)); stride >= 1; stride >>= 1) {
    const round: Keyframe[] = [];
    for (let index = 0; index < last; index += stride) {
      if (tried.has(index)) continue;
      tried.add(index);
      round.push(pack(ticks[index]));
      if (spent > KEYFRAME_BUDGET) return kept.sort((a, b) => a.tick - b.tick);
    }
    kept.push(...round);
  }
  return kept.sort((a, b) => a.tick - b.tick);
}
