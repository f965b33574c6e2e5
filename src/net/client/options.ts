/** Checks the options of a match before anything is sent, and works out what the relay must be told. */
import type { Game, JsonObject } from "../../core/index.ts";
import {
  checkLevel,
  completeConfig,
  expectFunction,
  expectGame,
  expectInteger,
  expectObject,
  expectSavable,
  expectText,
  MAX_SEED,
  toPortable,
  whyUnsavable,
} from "../../core/internal.ts";
import { expectRoomName, MAX_PLAYERS, type Terms } from "../protocol/messages.ts";
import type { MatchOptions } from "./match-api.ts";
import type { PaceOptions } from "./pace.ts";

const DEFAULT_PREDICTION_SECONDS = 0.3;

const KEYS: readonly (keyof MatchOptions)[] = [
  "room",
  "players",
  "startWith",
  "seed",
  "level",
  "config",
  "build",
  "spectator",
  "secret",
  "prediction",
  "inputDelay",
  "onWaiting",
];

export function checkMatchOptions(game: Game, options: MatchOptions): PaceOptions & { readonly terms: Terms } {
  expectGame(game);
  expectObject(options, "the options of a match", KEYS);
  const { id, version, tickRate, levels } = game;
  const { players, startWith, seed, level, build, spectator, secret, onWaiting } = options;
  expectRoomName(options.room);
  if (secret != null) expectText(secret, "the secret");
  if (onWaiting !== undefined) expectFunction(onWaiting, "onWaiting");
  const canSave = whyUnsavable(game) === undefined;
  const usual = canSave && !spectator ? Math.ceil(DEFAULT_PREDICTION_SECONDS * tickRate) : 0;
  const prediction = expectInteger(options.prediction ?? usual, "prediction, in ticks,", 0, 2 * tickRate);
  if (prediction > 0) expectSavable(game, "predict");
  const [firstLevel = null] = levels.keys();
  return {
    prediction,
    inputDelay: expectInteger(options.inputDelay ?? 0, "inputDelay, in ticks,", 0, tickRate),
    terms: {
      game: id,
      version,
      tickRate,
      build: build === undefined ? null : expectText(build, "build"),
      level: level == null ? firstLevel : checkLevel(game, level),
      config: toPortable(completeConfig(game, options.config)) as JsonObject,
      canSave,
      ...(seed !== undefined && { seed: expectInteger(seed, "the seed", 0, MAX_SEED) }),
      ...(players !== undefined && { players: expectInteger(players, "players", 1, MAX_PLAYERS) }),
      ...(startWith !== undefined && { startWith: expectInteger(startWith, "startWith", 1, players ?? MAX_PLAYERS) }),
    },
  };
}
