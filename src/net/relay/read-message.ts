/** Checks all of a client's message that the relay uses or passes on. Whether an action fits the game is for the clients to say. */
import {
  expectArray,
  expectInteger,
  expectObject,
  expectText,
  fail,
  MAX_SEED,
  MAX_TICK,
  MAX_TICK_RATE,
  refuse,
  refuseName,
  show,
} from "../../core/internal.ts";
import { checkExtent } from "../../replay/internal.ts";
import { CHECK_LENGTH } from "../protocol/checks.ts";
import {
  type ClientMessage,
  MAX_MESSAGE_BYTES,
  MAX_PLAYERS,
  MAX_UNPACKED_STATE_BYTES,
  PIECES_OF_EVIDENCE,
  PROTOCOL_VERSION,
} from "../protocol/messages.ts";

const LEAST_SECRET_LENGTH = 16;

type Given = Record<string, unknown>;

const CHECKS: Readonly<Record<ClientMessage["type"], (message: Given) => void>> = {
  hello({ protocol, terms, secret, spareSeed, wantsOwnSeat, seat, wantsFreshState = false, resume }) {
    if (protocol !== PROTOCOL_VERSION)
      fail(
        "bad-value",
        `it speaks protocol ${show(protocol)}, and the relay ${PROTOCOL_VERSION}; update ticktape on both`,
      );
    checkTerms(expectObject(terms, "terms"));
    if (expectText(secret, "secret").length < LEAST_SECRET_LENGTH) refuse("secret", "what match.secret gave", secret);
    expectInteger(spareSeed, "spareSeed", 0, MAX_SEED);
    expectBoolean(wantsOwnSeat, "wantsOwnSeat");
    expectBoolean(wantsFreshState, "wantsFreshState");
    if (seat !== undefined) expectInteger(seat, "seat", 0, MAX_PLAYERS - 1);
    if (resume === undefined) return;
    const { startedAtMs, upTo } = expectObject(resume, "resume");
    expectTime(startedAtMs, "resume.startedAtMs");
    expectInteger(upTo, "resume.upTo", 0, MAX_TICK);
  },
  actions({ number, tick, actions }) {
    expectInteger(number, "number", 1);
    expectInteger(tick, "tick", 0, MAX_TICK);
    expectArray(actions, "actions");
  },
  ping({ sentAtMs, confirmedTick }) {
    expectTime(sentAtMs, "sentAtMs");
    expectInteger(confirmedTick, "confirmedTick", 0, MAX_TICK);
  },
  checks({ block, checks, state, isLast = true }) {
    expectInteger(block, "block", 0, MAX_TICK);
    if (expectText(checks, "checks").length % CHECK_LENGTH !== 0) refuse("checks", "whole checks", checks);
    if (state !== undefined) expectCheck(state, "state");
    if (isLast !== true) refuse("isLast", "true, or left out", isLast);
  },
  state({ block, packed }) {
    expectInteger(block, "block", 0, MAX_TICK);
    if (packed !== null) checkPacked(packed);
  },
  evidence({ tick, piece, packed }) {
    checkPacked(packed);
    expectInteger(tick, "tick", 0, MAX_TICK);
    expectInteger(piece, "piece", 0, PIECES_OF_EVIDENCE - 1);
  },
  restarted() {},
  leave() {},
};

/** Throws what is wrong with it. */
export function readMessage(text: string): ClientMessage {
  checkExtent(text);
  const message = expectObject(JSON.parse(text), "a message");
  const { type } = message;
  if (typeof type !== "string" || !Object.hasOwn(CHECKS, type))
    refuseName("type of message", type, Object.keys(CHECKS));
  CHECKS[type as ClientMessage["type"]](message);
  return message as unknown as ClientMessage;
}

/** Only packed data may make a message large. That is one text, where megabytes of values would stall every room. */
export function readLargeMessage(text: string): ClientMessage {
  const message = text.replace(/"data":"[^"]*"/, "").length <= MAX_MESSAGE_BYTES ? readMessage(text) : undefined;
  return message?.type === "state" || message?.type === "evidence"
    ? message
    : fail("bad-value", `only a packed state may take a message over the limit of ${MAX_MESSAGE_BYTES} bytes`);
}

function checkTerms(terms: Given): void {
  const { game, version, tickRate, build, level, config, canSave, save, seed, players, startWith } = terms;
  expectText(game, "the game");
  expectInteger(version, "the version", 0);
  expectInteger(tickRate, "the tick rate", 1, MAX_TICK_RATE);
  if (build !== null) expectText(build, "the build");
  if (level !== null) expectText(level, "the level");
  expectObject(config, "the config");
  expectBoolean(canSave, "canSave");
  if (save !== undefined) {
    const { tick, check } = expectObject(save, "the save", ["tick", "check"]);
    expectInteger(tick, "the save's tick", 0, MAX_TICK);
    expectCheck(check, "the save's check");
  }
  if (seed !== undefined) expectInteger(seed, "the seed", 0, MAX_SEED);
  if (players !== undefined) expectInteger(players, "players", 1, MAX_PLAYERS);
  if (startWith !== undefined) expectInteger(startWith, "startWith", 1, MAX_PLAYERS);
}

function checkPacked(packed: unknown): void {
  const { bytes, data } = expectObject(packed, "packed", ["bytes", "data"]);
  expectInteger(bytes, "packed.bytes", 0, MAX_UNPACKED_STATE_BYTES);
  expectText(data, "packed.data");
}

function expectCheck(value: unknown, place: string): void {
  if (expectText(value, place).length !== CHECK_LENGTH) refuse(place, "one check", value);
}

function expectTime(value: unknown, place: string): void {
  if (!Number.isFinite(value)) refuse(place, "a number of milliseconds", value);
}

function expectBoolean(value: unknown, place: string): void {
  if (typeof value !== "boolean") refuse(place, "true or false", value);
}
