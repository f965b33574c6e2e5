/**
 * Finds the cause of a mismatch. Each of the two players runs the tick again and sends a statement, with its hash after each
 * system. That shows both where they part, and each sends its state there. Every client can then name the system and fields.
 */
import { diffSnapshots, type Snapshot } from "../../core/index.ts";
import { attempt, shortenPair, show, snapshotOf } from "../../core/internal.ts";
import type { Replay } from "../../replay/index.ts";
import {
  checkSnapshotLimits,
  firstTickOf,
  lastTickOf,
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
import { type Statement, testify } from "./testimony.ts";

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
  /** By side: its statement, and then its state. They are strangers' data. */
  readonly #evidence: unknown[][] = [[], []];
  readonly #trace: Trace | undefined;
  /** The states that this client's own run had after the tick and at the end of its block, if they were still kept. */
  readonly #kept: readonly (Snapshot | undefined)[];

  /** `send` returns false for evidence that is too large. */
  constructor(
    mismatch: Mismatch,
    run: ConfirmedRun,
    player: number | null,
    send: (packed: Packed) => boolean,
    now: () => number,
  ) {
    const { tick, players = [] } = mismatch;
    this.#tick = tick;
    this.#players = players;
    this.#side = players.indexOf(player as never);
    this.#untilMs = now() + PATIENCE_MS;
    this.#send = send;
    this.#kept = [run.kept.at(tick), run.kept.blockEndOf(tick)].map(
      (image) => image && snapshotOf(run.sim.game, image),
    );
    if (players.length === 0) this.conclude();
    if (this.#side < 0) return;
    const { statement, trace } = testify(run, tick, now);
    this.#trace = trace;
    this.#give(statement);
  }

  receive(player: number, packed: Packed): void {
    const side = this.#players.indexOf(player);
    if (side < 0 || this.desync) return;
    const data = attempt(() => {
      const evidence = unpackJson(packed, "the evidence");
      checkSnapshotLimits(evidence);
      return evidence;
    });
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
    const { system } = this.#finding() ?? {};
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
    const added = [...new Map(this.#kept.flatMap((snapshot) => (snapshot ? [[snapshot.tick, snapshot]] : [])))]
      .filter(([tick]) => tick >= firstTickOf(replay) && tick <= lastTickOf(replay))
      .filter(([tick]) => keyframes.every((keyframe) => keyframe.tick !== tick))
      .flatMap(([tick, snapshot]) => packKeyframes([tick], () => JSON.parse(JSON.stringify(snapshot))));
    return {
      ...replay,
      expected: { ...replay.expected, keyframes: [...keyframes, ...added].sort((a, b) => a.tick - b.tick) },
    };
  }

  /** Nothing, unless both sides have made a statement that can be read. */
  #finding(): Finding | undefined {
    const [expected, actual] = this.#evidence.map(([statement]) => statement as Statement);
    const finding = attempt(() => findingOf(this.#tick, expected, actual));
    return finding.ok ? finding.value : undefined;
  }

  #ownState(): Snapshot | null {
    const { orders, haveState } = this.#finding() ?? {};
    if (orders) return this.#trace?.watched?.find(({ order }) => order === orders[this.#side])?.snapshot ?? null;
    return this.#kept[haveState ? 0 : 1] ?? null;
  }

  #give(evidence: unknown): void {
    if (!this.#send(packJson(JSON.stringify(evidence)))) this.#send(packJson("null"));
  }
}

interface Finding {
  readonly system: string | undefined;
  /** By side: which state of the tick that it ran again is to be compared. Without them, the match's own are. */
  readonly orders?: readonly number[];
  /** Whether both sides still have their state after the tick. */
  readonly haveState: boolean;
}

/** A tick that does not repeat says little when it is run again, so what the match itself had comes first then. */
function findingOf(tick: number, a: Statement, b: Statement): Finding {
  const { system, results } = a.watched && b.watched ? placeOfParting(tick, a, b) : { system: undefined, results: [] };
  const haveState = a.hasState && b.hasState;
  const unsteady = a.unsteadySystem ?? b.unsteadySystem;
  const isTelling = system !== undefined && ((a.repeats && b.repeats) || !(haveState || unsteady));
  return isTelling
    ? { system, haveState, orders: results?.map(({ order }) => order) }
    : { system: unsteady ?? system, haveState };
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
