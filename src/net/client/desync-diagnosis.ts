/**
 * Finds the cause of a mismatch. Each of the two players runs the tick again and sends a summary, with its hash after each
 * system. Both then know the first system that differs, and each sends its state after that system. From these four
 * messages, the evidence, every client can name the system and the fields.
 */
import { diffSnapshots, type Snapshot } from "../../core/index.ts";
import { snapshotOf } from "../../core/internal.ts";
import type { Replay } from "../../replay/index.ts";
import {
  checkSnapshotLimits,
  type Emission,
  firstTickOf,
  lastTickOf,
  packJson,
  packKeyframes,
  partingOfEvents,
  placeOfParting,
  type Trace,
  unpackJson,
} from "../../replay/internal.ts";
import { unlessThrows } from "../../values/internal.ts";
import { type Evidence, fitsAMessage, type Mismatch, PIECES_OF_EVIDENCE } from "../protocol/messages.ts";
import type { ConfirmedRun } from "./confirmed-run.ts";
import { desyncWords } from "./desync-words.ts";
import type { Desync } from "./match-api.ts";
import { noteOwnWrites } from "./own-writes.ts";
import { summarizeTick, type TickSummary } from "./tick-summary.ts";

/** After this long, the desync is reported with the evidence that has arrived. */
const PATIENCE_MS = 10_000;

export interface RelayLine {
  readonly player: number | null;
  send(evidence: Evidence): void;
  now(): number;
}

export type Notice = Mismatch & { readonly isAsked?: boolean };

export class DesyncDiagnosis {
  desync: Desync | undefined;
  readonly #tick: number;
  /** In the order of the first notice. A later ruling may turn them round. */
  readonly #players: readonly number[];
  #ruling: Mismatch;
  /** Which of the two this client is, or -1. */
  readonly #side: number;
  readonly #untilMs: number;
  readonly #line: RelayLine;
  readonly #given: Evidence[] = [];
  /** For each of the two players: its summary, and then its state. They come from other clients, so may be anything. */
  readonly #evidence: unknown[][] = [[], []];
  readonly #trace: Trace | undefined;
  /** The states that this client's own run had after the tick and at the end of its block, if they were still kept. */
  readonly #kept: readonly (Snapshot | undefined)[];

  constructor(notice: Notice, run: ConfirmedRun, line: RelayLine) {
    const { tick, players = [], isAsked } = notice;
    this.#tick = tick;
    this.#players = players;
    this.#ruling = notice;
    this.#side = isAsked ? players.indexOf(line.player as never) : -1;
    this.#untilMs = line.now() + PATIENCE_MS;
    this.#line = line;
    this.#kept = [run.kept.at(tick), run.kept.blockEndOf(tick)].map(
      (image) => image && snapshotOf(run.sim.game, image),
    );
    if (players.length === 0) this.conclude();
    if (this.#side < 0) return;
    const { summary, trace } = summarizeTick(run, tick, line.now);
    this.#trace = trace;
    this.#give(summary);
  }

  isAbout({ tick, players = [] }: Mismatch): boolean {
    return (
      tick === this.#tick &&
      players.length === this.#players.length &&
      players.every((one) => this.#players.includes(one))
    );
  }

  /** The relay says it again after a broken line, which may have swallowed evidence, and when a majority has been found. */
  reopen(notice: Notice): void {
    const isNews = notice.strayed?.join() !== this.#ruling.strayed?.join();
    this.#ruling = notice;
    if (notice.isAsked) for (const evidence of this.#given) this.#line.send(evidence);
    if (isNews && this.desync) this.desync = this.#report();
  }

  receive({ player, tick, piece, packed }: Evidence & { readonly player: number }): void {
    const side = this.#players.indexOf(player);
    if (side < 0 || tick !== this.#tick || piece !== this.#evidence[side].length) return;
    const data = unlessThrows(() => {
      const evidence = unpackJson(packed, "the evidence");
      checkSnapshotLimits(evidence);
      return evidence;
    });
    const count = this.#evidence[side].push(data ?? null);
    if (count === 1 && this.#evidence.every(({ length }) => length > 0) && this.#side >= 0)
      this.#give(this.#ownState());
    if (this.#evidence.every(({ length }) => length === PIECES_OF_EVIDENCE)) this.desync = this.#report();
  }

  pulse(nowMs: number): void {
    if (nowMs > this.#untilMs) this.conclude();
  }

  /** Reports the desync now, without waiting for more evidence. */
  conclude(): void {
    this.desync ??= this.#report();
  }

  /** Adds keyframes at the desync, in which `ticktape diff` finds the fields. */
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

  #report(): Desync {
    const { players = [], strayed = [] } = this.#ruling;
    const sides = players.map((player) => this.#evidence[this.#players.indexOf(player)]);
    const [expected, actual] = sides.map(([, state]) => state as Snapshot);
    const differences = unlessThrows(() => diffSnapshots(expected, actual));
    const { system, events } = this.#finding(sides) ?? {};
    const found = {
      tick: this.#tick,
      system: typeof system === "string" ? system : null,
      differences: differences ?? [],
      differencesTick: differences ? Number(expected.tick) : this.#tick,
      ...(events && { events }),
      players,
      strayed,
    };
    const desync = Object.freeze({ ...found, message: desyncWords(found) });
    noteOwnWrites(desync, this.#trace);
    return desync;
  }

  /** Nothing, unless both sides have made a summary that can be read. */
  #finding(sides = this.#evidence): Finding | undefined {
    const [expected, actual] = sides.map(([summary]) => summary as TickSummary);
    return unlessThrows(() => findingOf(this.#tick, expected, actual));
  }

  #ownState(): Snapshot | null {
    const { orders, haveState, events } = this.#finding() ?? {};
    if (events) return null;
    if (orders) return this.#trace?.watched?.find(({ order }) => order === orders[this.#side])?.snapshot ?? null;
    return this.#kept[haveState ? 0 : 1] ?? null;
  }

  #give(evidence: unknown): void {
    const whole = packJson(JSON.stringify(evidence));
    const packed = fitsAMessage(whole) ? whole : packJson("null");
    const given = { type: "evidence", tick: this.#tick, piece: this.#given.length, packed } as const;
    this.#given.push(given);
    this.#line.send(given);
  }
}

interface Finding {
  readonly system: string | undefined;
  /** By side: which state of the tick that it ran again is to be compared. Without them, the match's own are. */
  readonly orders?: readonly number[];
  readonly events?: Desync["events"];
  /** Whether both sides still have their state after the tick. */
  readonly haveState: boolean;
}

/** Values from running the tick again count only if both sides got what the match had. A system is a lead in any case. */
function findingOf(tick: number, a: TickSummary, b: TickSummary): Finding {
  const haveState = a.hasState && b.hasState;
  if (a.check !== undefined && a.check === b.check) {
    const { system, events } = partingOfEvents(a.events as Emission[], b.events as Emission[]);
    const [expected, actual] = [events?.expected, events?.actual].map(
      (event) => event && { tick, type: String(event.type), payload: event.payload ?? null },
    );
    return { system, haveState, events: expected || actual ? { expected, actual } : undefined };
  }
  const { system, results } = a.watched && b.watched ? placeOfParting(tick, a, b) : { system: undefined, results: [] };
  return system !== undefined && a.repeats && b.repeats
    ? { system, haveState, orders: results?.map(({ order }) => order) }
    : { system: a.unsteadySystem ?? b.unsteadySystem ?? system, haveState };
}
