/**
 * Finds the cause of a mismatch. Each of the two players runs the tick again and sends its hash after each system. That
 * shows both where they part, and each sends its state there. Every client in the room can then name the system and fields.
 */
import { diffSnapshots, type Snapshot } from "../../core/index.ts";
import { attempt, shortenPair, show, whyUnsavable } from "../../core/internal.ts";
import type { Replay } from "../../replay/index.ts";
import {
  firstTickOf,
  lastTickOf,
  type Outline,
  type Packed,
  packJson,
  packKeyframes,
  placeOfParting,
  type Trace,
  unpackJson,
} from "../../replay/internal.ts";
import type { Mismatch } from "../protocol/messages.ts";
import type { ConfirmedRun } from "./confirmed-run.ts";
import type { Desync } from "./match-api.ts";

/** After this it makes do with what has come. */
const PATIENCE_MS = 10_000;
const VALUE_WIDTH = 48;

export class Inquiry {
  desync: Desync | undefined;
  readonly #tick: number;
  readonly #players: readonly number[];
  /** Which of the two this client is, or -1. */
  readonly #side: number;
  readonly #untilMs: number;
  readonly #send: (packed: Packed) => boolean;
  /** By side: its outline of the tick, and then its state. They are strangers' data. */
  readonly #evidence: unknown[][] = [[], []];
  readonly #trace: Trace | undefined;
  /** The state that this client's own run was in soon after the tick. */
  readonly #kept: Snapshot | undefined;
  /** Its states from the tick on, which the other side's replay will hold too. */
  readonly #keyframes = new Map<number, Snapshot>();

  /** `send` returns false for evidence that is too large. */
  constructor(
    mismatch: Mismatch,
    run: ConfirmedRun,
    player: number | null,
    send: (packed: Packed) => boolean,
    nowMs: number,
  ) {
    const { tick, players = [] } = mismatch;
    this.#tick = tick;
    this.#players = players;
    this.#side = players.indexOf(player as never);
    this.#untilMs = nowMs + PATIENCE_MS;
    this.#send = send;
    this.#kept = run.keptAfter(tick);
    if (this.#kept) this.#keyframes.set(this.#kept.tick, this.#kept);
    if (players.length === 0) this.conclude();
    if (this.#side < 0) return;

    // A game that cannot be saved would have to be played again from its start, while the match goes on.
    const traced = whyUnsavable(run.sim.game)
      ? undefined
      : attempt(() => run.recording.watch(tick, run.keptBefore(tick)));
    const trace = traced?.ok ? traced.value : undefined;
    const last = trace?.watched?.at(-1)?.snapshot;
    if (last && trace?.checks[tick - trace.firstTick] === run.recording.checkAt(tick)) this.#keyframes.set(tick, last);
    this.#trace = trace;
    const watched = trace?.watched?.map(({ snapshot: _, ...result }) => result);
    this.#give({ watched, crash: trace?.crash && { tick: trace.crash.tick, system: trace.crash.system } });
  }

  receive(player: number, packed: Packed): void {
    const side = this.#players.indexOf(player);
    if (side < 0 || this.desync) return;
    const data = attempt(() => unpackJson(packed, "the evidence"));
    const count = this.#evidence[side].push(data.ok ? data.value : null);
    if (count === 1 && this.#evidence.every(({ length }) => length > 0) && this.#side >= 0)
      this.#give(this.#ownState());
    if (this.#evidence.every(({ length }) => length >= 2)) this.conclude();
  }

  pulse(nowMs: number): void {
    if (nowMs > this.#untilMs) this.conclude();
  }

  /** With the evidence that there is. */
  conclude(): void {
    if (this.desync) return;
    const [expected, actual] = this.#evidence.map(([, state]) => state as Snapshot);
    const compared = attempt(() => diffSnapshots(expected, actual));
    const { system } = this.#place() ?? {};
    const found = {
      tick: this.#tick,
      system: typeof system === "string" ? system : null,
      differences: compared.ok ? compared.value : [],
      differencesTick: compared.ok ? Number(expected.tick) : this.#tick,
      players: this.#players,
    };
    this.desync = Object.freeze({ ...found, message: wordsFor(found) });
  }

  /** With keyframes in which `ticktape diff` finds the fields. */
  withKeyframes(replay: Replay): Replay {
    const { keyframes } = replay.expected;
    const added = [...this.#keyframes]
      .filter(([tick]) => tick >= firstTickOf(replay) && tick <= lastTickOf(replay))
      .filter(([tick]) => keyframes.every((keyframe) => keyframe.tick !== tick))
      .flatMap(([tick, snapshot]) => packKeyframes([tick], () => JSON.parse(JSON.stringify(snapshot))));
    return {
      ...replay,
      expected: { ...replay.expected, keyframes: [...keyframes, ...added].sort((a, b) => a.tick - b.tick) },
    };
  }

  /** Nothing, unless both sides ran the tick again. */
  #place(): ReturnType<typeof placeOfParting> | undefined {
    const [expected, actual] = this.#evidence.map(([outline]) => outline as Outline | undefined);
    const place = attempt(() => expected?.watched && actual?.watched && placeOfParting(this.#tick, expected, actual));
    return place.ok ? place.value : undefined;
  }

  /** Right after the system where the two part. If running the tick again did not show one, as the run itself had it. */
  #ownState(): Snapshot | null {
    const { system, results } = this.#place() ?? {};
    if (system === undefined) return this.#kept ?? null;
    return this.#trace?.watched?.find(({ order }) => order === results?.[this.#side].order)?.snapshot ?? null;
  }

  #give(evidence: unknown): void {
    if (!this.#send(packJson(JSON.stringify(evidence)))) this.#send(packJson("null"));
  }
}

function wordsFor(found: Omit<Desync, "message">): string {
  const what = partingWords(found);
  return found.system === null ? `${what}; to look for the cause, run ticktape audit on the match's replay` : what;
}

function partingWords({ tick, system, differences, differencesTick, players }: Omit<Desync, "message">): string {
  if (players.length === 0) return `this spectator's game left the players' at tick ${tick}`;
  const [a, b] = players;
  const where = `the games of players ${a} and ${b} parted at tick ${tick}${system === null ? "" : `, in the system ${show(system)}`}`;
  if (differences.length === 0) return where;
  const [{ kind, entity, path, expected, actual }] = differences;
  const subject = kind === "entity" ? `entity ${entity} ${path}` : kind === "rng" ? `rng ${show(path)}` : path;
  const [left, right] = shortenPair(JSON.stringify(expected) ?? "none", JSON.stringify(actual) ?? "none", VALUE_WIDTH);
  const when = differencesTick === tick ? "" : `at tick ${differencesTick}, `;
  const more = differences.length > 1 ? `, and ${differences.length - 1} more differ` : "";
  return `${where}: ${when}${subject.trimEnd()} is ${left} for player ${a} and ${right} for player ${b}${more}`;
}
