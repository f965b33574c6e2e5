/** Checks the options of a match before anything is sent, and works out what the relay must be told. */
import type { Game, JsonObject } from "../../core/index.ts";
import { checkStart, disposingAfter, expectGame, expectSavable, whyUnsavable } from "../../core/internal.ts";
import { decodeSave } from "../../replay/index.ts";
import { type Packed, packJson } from "../../replay/internal.ts";
import {
  expectFunction,
  expectInteger,
  expectObject,
  expectText,
  fail,
  toPortable,
  unwrap,
} from "../../values/internal.ts";
import { CHECK_LENGTH } from "../protocol/checks.ts";
import { expectRoomName, fitsAMessage, MAX_PLAYERS, type Terms } from "../protocol/messages.ts";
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
  "seat",
  "save",
  "prediction",
  "inputDelay",
  "onWaiting",
];

export function checkMatchOptions(
  game: Game,
  options: MatchOptions,
): PaceOptions & { readonly terms: Terms; readonly opening?: Packed } {
  expectGame(game);
  expectObject(options, "the options of a match", KEYS);
  const { id, version, tickRate } = game;
  const { players, startWith, seed, level, build, spectator, secret, seat, save, onWaiting } = options;
  expectRoomName(options.room);
  if (secret != null) expectText(secret, "the secret");
  if (seat !== undefined) expectInteger(seat, "seat", 0, (players ?? MAX_PLAYERS) - 1);
  if (spectator && (seat !== undefined || save != null)) fail("bad-call", "a spectator can have no seat and no save");
  if (save != null && (seed !== undefined || level != null || options.config !== undefined))
    fail("bad-call", "a save has its own seed, level and config, so pass none of those with it");
  // A player who returns to a seat joins the match as it is now.
  const opening = save == null || secret != null ? undefined : openingOf(game, save);
  if (onWaiting !== undefined) expectFunction(onWaiting, "onWaiting");
  const canSave = whyUnsavable(game) === undefined;
  const usual = canSave && !spectator ? Math.ceil(DEFAULT_PREDICTION_SECONDS * tickRate) : 0;
  const prediction = expectInteger(options.prediction ?? usual, "prediction, in ticks,", 0, 2 * tickRate);
  if (prediction > 0) expectSavable(game, "predict");
  const start = checkStart(game, { seed: seed === undefined ? 0 : seed, level, config: options.config });
  return {
    prediction,
    opening: opening?.packed,
    inputDelay: expectInteger(options.inputDelay ?? 0, "inputDelay, in ticks,", 0, tickRate),
    terms: {
      game: id,
      version,
      tickRate,
      build: build === undefined ? null : expectText(build, "build"),
      level: start.level,
      config: toPortable(start.config) as JsonObject,
      canSave,
      ...(seed !== undefined && { seed: start.seed }),
      ...(players !== undefined && { players: expectInteger(players, "players", 1, MAX_PLAYERS) }),
      ...(startWith !== undefined && { startWith: expectInteger(startWith, "startWith", 1, players ?? MAX_PLAYERS) }),
      ...opening?.terms,
    },
  };
}

/** The save as this build loads it, with no input waiting. */
function openingOf(game: Game, save: string): { packed: Packed; terms: Partial<Terms> } {
  return disposingAfter(unwrap(decodeSave(game, expectText(save, "save"))), (sim) => {
    const snapshot = sim.snapshot();
    const { tick, seed, level, config, outcome } = snapshot;
    if (outcome) fail("bad-snapshot", "the save is of a run that has ended");
    const packed = packJson(JSON.stringify({ ...snapshot, pending: [] }));
    if (!fitsAMessage(packed)) fail("bad-snapshot", "the save is too large to send to the other players");
    return { packed, terms: { seed, level, config, save: { tick, check: sim.hash().slice(-CHECK_LENGTH) } } };
  });
}
