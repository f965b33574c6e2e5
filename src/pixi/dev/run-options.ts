/** The seed, level and config of a run, as the page's address holds them. The sim checks their values. */
import { fail, reading } from "../../core/failure.ts";
import type { SimOptions } from "../../core/sim/sim-api.ts";

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export function optionsFromUrl(defaultSeed: number): SimOptions {
  const query = new URLSearchParams(location.search);
  const seed = query.get("seed") ?? String(defaultSeed);
  if (!/^\d+$/.test(seed)) fail("bad-value", `the seed in the address must be a whole number, got "${seed}"`);
  const config = reading("bad-value", () => JSON.parse(query.get("config") ?? "{}"));
  if (!config.ok) fail("bad-value", `the config in the address must be a JSON object: ${config.error.message}`);
  return { seed: Number(seed), level: query.get("level"), config: config.value };
}

export function putInUrl({ seed, level }: SimOptions): void {
  const url = new URL(location.href);
  url.searchParams.set("seed", String(seed));
  if (level) url.searchParams.set("level", level);
  history.replaceState(history.state, "", url);
}
