/** The seed, level and config of a run, as the page's address holds them. */
import type { Game, SimOptions } from "../../../src/core/index.ts";
import { checkLevel, completeConfig, MAX_SEED } from "../../../src/core/internal.ts";
import { chosenIn } from "../../../src/replay/internal.ts";
import { attemptAs, expectInteger, expectObject, fromPortable } from "../../../src/values/internal.ts";

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/** A part that the game would refuse is left at its default, and `problems` says why. */
export function optionsFromUrl(game: Game, defaultSeed: number): { options: SimOptions; problems: string[] } {
  const query = new URLSearchParams(location.search);
  const problems: string[] = [];
  function part<T>(name: string, read: (text: string) => T): T | undefined {
    const text = query.get(name);
    if (text === null) return undefined;
    const result = attemptAs("bad-value", () => read(text));
    if (result.ok) return result.value;
    problems.push(`${name}=${text}: ${result.error.message}`);
    return undefined;
  }
  const seed = part("seed", (text) => expectInteger(/^\d+$/.test(text) ? Number(text) : text, "the seed", 0, MAX_SEED));
  const level = part("level", (text) => checkLevel(game, text));
  const config = part("config", (text) =>
    completeConfig(game, fromPortable(expectObject(JSON.parse(text), "the config"), "config")),
  );
  const [firstLevel] = game.levels.keys();
  return { options: { seed: seed ?? defaultSeed, level: level ?? firstLevel, config }, problems };
}

/** This page's address, for another run. */
export function urlOf(game: Game, { seed, level, config }: SimOptions): URL {
  const url = new URL(location.href);
  const chosen = chosenIn(game, completeConfig(game, config));
  const parts = { seed: String(seed), level, config: Object.keys(chosen).length > 0 && JSON.stringify(chosen) };
  for (const [name, text] of Object.entries(parts)) {
    if (text) url.searchParams.set(name, text);
    else url.searchParams.delete(name);
  }
  return url;
}

export function putInUrl(game: Game, options: SimOptions): void {
  const url = urlOf(game, options);
  // Browsers limit how often the address may be set, and an agent can rewind many times a second.
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}
