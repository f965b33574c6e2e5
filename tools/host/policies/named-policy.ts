/** A policy as a fixture names it: made from flags, and read back from a file, which may come from anyone. */
import { relative, resolve, sep } from "node:path";
import * as z from "zod/mini";
import { POLICY_NAMES, type PolicySettings } from "../../../src/bots/internal.ts";
import { BASELINE } from "../../../src/core/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { conform } from "../../../src/replay/internal.ts";
import { staysInside } from "../terminal/is-inside.ts";
import { DEFAULT_TUNING, TUNING_LIMITS } from "../terminal/tuning.ts";

export type NamedPolicy = NonNullable<Replay["policy"]>;

type Settings = PolicySettings & { readonly cohort: string };

const DEFAULTS = { ...DEFAULT_TUNING, weight: {}, cohort: BASELINE };

const numbers = Object.entries(TUNING_LIMITS).map(([name, [min, max]]) => [
  name,
  (name === "risk" ? z.number() : z.int()).check(z.minimum(min), z.maximum(max)),
]);

/** What the flags take. */
export const settingsSchema = z.strictObject({
  ...(Object.fromEntries(numbers) as Record<keyof typeof TUNING_LIMITS, z.ZodMiniNumber>),
  weight: z.record(z.string(), z.number().check(z.minimum(0))),
});

const chosenSchema = z.partial(z.extend(settingsSchema, { cohort: z.string() }));

export function isBuiltIn(name: string): boolean {
  return POLICY_NAMES.some((known) => known === name);
}

/** `typed` is a built-in name, or a path from the working folder. Only settings that are not the default are kept. */
export function namePolicy(typed: string, settings: Partial<Settings>, root: string): NamedPolicy {
  const chosen = (Object.keys(DEFAULTS) as (keyof Settings)[])
    .filter((key) => settings[key] !== undefined && !Bun.deepEquals(settings[key], DEFAULTS[key]))
    .map((key) => [key, settings[key]]);
  const path = relative(root, typed).replaceAll(sep, "/");
  return { name: isBuiltIn(typed) ? typed : path, ...Object.fromEntries(chosen) };
}

/** Throws for a setting that its flag would not take. */
export function settingsOf({ name: _, ...chosen }: NamedPolicy): Settings {
  return { ...DEFAULTS, ...conform(chosenSchema, chosen, "policy") };
}

/** Only such a policy is written into a fixture, or run on a fixture's word. */
export function isOfProject({ name }: NamedPolicy, root: string): boolean {
  const file = resolve(root, name);
  return isBuiltIn(name) || (staysInside(root, file) && !relative(root, file).split(sep).includes("node_modules"));
}
