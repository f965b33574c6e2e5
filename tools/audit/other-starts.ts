/** Plays a game's other levels and configs, so that whatever they leave behind is there for the run that follows. */
import type { Game } from "../../src/core/index.ts";
import { startSimulation } from "../../src/core/internal.ts";
import type { ReplayInputs } from "../../src/replay/index.ts";
import { type CheckedInputs, Playback } from "../../src/replay/internal.ts";
import { attempt } from "../../src/values/internal.ts";

/** The other starts share a quarter of the run's length, but each gets this many ticks. */
const MIN_TICKS = 60;

type Start = Pick<ReplayInputs, "seed" | "level" | "config">;

export function playOtherStarts(game: Game, own: Start, inputs: CheckedInputs, onStart?: (start: Start) => void): void {
  const starts = otherStarts(game, own);
  const ticks = Math.max(MIN_TICKS, (inputs.lastTick - inputs.firstTick) / 4 / starts.length);
  // The inputs were not made for these starts, and the game may refuse a config, so a failure here is no finding.
  for (const start of starts) {
    onStart?.(start);
    attempt(() => new Playback({ ...inputs, begin: () => startSimulation(game, start) }).finish(ticks));
  }
}

function otherStarts(game: Game, { seed, level, config }: Start): Start[] {
  const levels = [...game.levels.keys()].filter((name) => name !== level);
  const changes = Object.entries(game.config).flatMap(([name, { kind, options, initial }]) => {
    const value = config[name] ?? initial;
    const nearby = ["f64", "i32", "u32", "int"].includes(kind) ? [Number(value) + 1] : [];
    const others = (options ?? [initial, ...nearby]).filter((other) => !Bun.deepEquals(other, value));
    return others.map((other) => ({ [name]: other }));
  });
  const changed = (...parts: object[]): Start["config"] => Object.assign({}, config, ...parts);
  return [
    // A cache keeps what it sees first, so the first start differs in everything.
    ...(changes.length > 0 ? [{ seed, level: levels[0] ?? level, config: changed(...changes) }] : []),
    ...levels.map((other) => ({ seed, level: other, config })),
    ...changes.map((change) => ({ seed, level, config: changed(change) })),
  ];
}
