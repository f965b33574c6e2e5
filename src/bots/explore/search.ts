/**
 * One search: it goes back to a kept state, plays on for a moment, and keeps what is new. It reads no clock, so the same
 * seed and amount of work give the same result.
 */
import type { Game, Rng } from "../../core/index.ts";
import { createRng, type Simulation } from "../../core/internal.ts";
import {
  checkTimedAction,
  crashReportOf,
  NOTHING_REACHED,
  reachedAfter,
  systemFailureOf,
} from "../../replay/internal.ts";
import { Archive, type Novelty, sightingOf } from "./archive.ts";
import { Features, type Reading } from "./features.ts";
import { Ladders } from "./ladders.ts";
import { Lens } from "./lens.ts";
import { IDLE, Moves, type Style } from "./moves.ts";
import { type Listener, type Outing, type Sighting, scout } from "./scout.ts";
import { type Start, type Stop, scripted, Trail } from "./trail.ts";

/** The state is looked at, and input chosen, this often. In a game of turns, that is at every tick. */
const LOOKS_A_SECOND = 12;
/** A try ends after this many looks in a row with nothing new. */
const PATIENCE = 10;
const MAX_LOOKS = 150;
const IDLE_LOOKS = 6;
/** Neither breadth nor depth ever gets less than this share of the ticks. */
const LEAST_SHARE = 0.1;

interface Tried {
  readonly readings: Reading[];
  novelty?: Novelty;
}

export class Search {
  readonly game: Game;
  readonly rng: Rng;
  readonly trail: Trail;
  readonly listener: Listener;
  readonly features = new Features();
  readonly moves: Moves;
  readonly ladders: Ladders;
  archive: Archive;
  lens: Lens;
  /** The state in which the goal was met. */
  found: Stop | undefined;
  tries = 0;
  /** The states along recorded runs. Another lens may tell apart those that this one takes for one. */
  readonly #recorded: Sighting[] = [];
  #nextFocus = 0;
  /** For the archive and the ladders: the ticks that each has spent, which halve whenever it finds a first. */
  readonly #inVain = { breadth: 1, depth: 1 };
  /** How many ticks the ladders are short of their share. */
  #owedToDepth = 0;

  constructor(game: Game, seed: number, listener: Listener) {
    this.game = game;
    this.rng = createRng(seed).fork("explore");
    this.moves = new Moves(game, this.rng);
    this.trail = new Trail(game);
    this.listener = listener;
    this.lens = new Lens(this.features);
    this.archive = new Archive(this.lens);
    this.ladders = new Ladders(this.lens);
  }

  dispose(): void {
    this.trail.dispose();
  }

  get isTurnBased(): boolean {
    return !this.lens.isRealTime && this.game.actions.every(({ kind }) => kind === "intent");
  }

  get ticksPerLook(): number {
    const { tickRate, bot } = this.game;
    // A bot that decides seldom may have an evaluation to match.
    const least = Math.ceil((bot?.decisionTicks ?? 1) / 4);
    return Math.max(least, this.isTurnBased ? 1 : Math.round(tickRate / LOOKS_A_SECOND));
  }

  /** Plays a start's own inputs, and keeps states along them. */
  follow(start: Start): void {
    const { inputs, checked, keepFrom } = start;
    const { listener } = this;
    const root = { start, given: [], tick: checked.firstTick, level: inputs.level, reached: NOTHING_REACHED, stage: 0 };
    let sim!: Simulation;
    const error = systemFailureOf(() => {
      sim = this.trail.begin(start);
    });
    if (error) {
      listener.failed({ kind: "crash", ...crashReportOf(error) }, () => root);
      return;
    }
    sim.controls.onRead = (_, player) => this.moves.noteSeat(player);
    const from = { ...root, level: sim.level, reached: reachedAfter(NOTHING_REACHED, sim) };
    listener.reached(from.reached);
    const first = sightingOf(from, this.features.read(sim, from.reached));
    const sightings = sim.outcome || from.tick < keepFrom ? [] : [first];
    const given = inputs.actions.map((action) => ({ tick: action.tick, action: checkTimedAction(this.game, action) }));
    this.found = scout(this, sim, from, {
      ticksPerLook: this.ticksPerLook,
      // The input and the poses of its last tick show only in the tick after.
      lastTick: checked.lastTick + (given.at(-1)?.tick === checked.lastTick ? 1 : 0),
      inputAt: scripted(given),
      look(sighting) {
        if (sighting.tick >= keepFrom) sightings.push(sightingOf(sighting.stop(), sighting.reading, sighting.before));
        return true;
      },
    });
    for (const { action } of given) this.moves.noteProven(action);
    this.#refocus();
    for (const sighting of sightings) {
      this.#recorded.push(sighting);
      this.archive.offer(sighting);
      this.ladders.offer(sighting);
    }
  }

  /** One more try. There must be a state in the archive. */
  tryOnce(): void {
    const { rng, trail } = this;
    if (this.tries++ >= this.#nextFocus || (this.features.hasNews && this.tries % 8 === 0)) this.#refocus();
    const entry = this.#owedToDepth > 0 ? undefined : this.archive.choose(rng);
    const { stop, behind } = entry ? stepBack(entry.stop, rng) : this.ladders.choose(rng);
    const ticksBefore = trail.ticks;
    const idle = this.tries < 64 || this.tries % 16 === 0 ? this.#tryFrom(stop, IDLE, IDLE_LOOKS) : undefined;
    const style = this.moves.styleAfter(stop.style, rng.pick(entry ? [0, 0.7] : [0, 0.8, 0.95]), this.lens.isRealTime);
    // A long way back must be worth its ticks.
    const wayBack = trail.canSave ? 0 : stop.tick - stop.start.checked.firstTick;
    // Some things take a while to show.
    const wait = rng.chance(entry ? 0.05 : 0.3) ? rng.int(0, MAX_LOOKS / 2) : 0;
    const atLeast = Math.max(behind, wayBack / 4) / this.ticksPerLook + wait;
    const { readings, novelty } = this.#tryFrom(stop, style, MAX_LOOKS + atLeast, atLeast);
    if (idle) this.features.noteIdle(idle.readings, readings[1]);
    if (entry) this.archive.tried(entry, novelty);

    const [inVain, way, spent] = [this.#inVain, entry ? "breadth" : "depth", trail.ticks - ticksBefore + 1] as const;
    inVain[way] = novelty === "first" ? inVain[way] / 2 + 1 : inVain[way] + spent;
    const share = Math.min(Math.max(inVain.breadth / (inVain.breadth + inVain.depth), LEAST_SHARE), 1 - LEAST_SHARE);
    this.#owedToDepth += spent * (entry ? share : share - 1);
  }

  /** Input in this style, chosen at each look. */
  inputIn(style: Style, from: Stop): Outing["inputAt"] {
    const decisions = this.ticksPerLook / (this.game.bot?.decisionTicks ?? 1);
    return (sim, reading) =>
      reading ? this.moves.next(sim, style, this.lens.pointOf(reading), sim.tick === from.tick, decisions) : [];
  }

  #tryFrom(stop: Stop, style: Style, atMost: number, atLeast = 0): Tried {
    const tried: Tried = { readings: [] };
    const sim = this.found ? undefined : this.trail.goTo(stop);
    if (!sim) return tried;
    let [looks, inVain] = [0, 0];
    const look = (sighting: Sighting): boolean => {
      if (looks++ === 0) tried.readings.push(sighting.before);
      if (looks <= IDLE_LOOKS) tried.readings.push(sighting.reading);
      const novelty = this.archive.offer(sighting);
      if (novelty && tried.novelty !== "first") tried.novelty = novelty;
      if (novelty) for (const { action } of sighting.stop().given.slice(-1)) this.moves.noteProven(action);
      inVain = this.ladders.offer(sighting) || novelty ? 0 : inVain + 1;
      return looks < atMost && (looks < atLeast || inVain < PATIENCE);
    };
    const outing = { ticksPerLook: this.ticksPerLook, style, inputAt: this.inputIn(style, stop), look };
    this.found = scout(this, sim, stop, outing);
    return tried;
  }

  #refocus(): void {
    this.lens = new Lens(this.features, this.lens);
    this.archive = this.archive.through(this.lens, this.#recorded);
    this.ladders.refocus(this.lens);
    this.features.hasNews = false;
    this.#nextFocus = this.tries + Math.min(4 + this.tries / 4, 500);
  }
}

/** A state that few runs come through may be past saving, as in a fall. So some tries start a little earlier. */
function stepBack(from: Stop, rng: Rng): { stop: Stop; behind: number } {
  let stop = from;
  if (rng.chance(0.3))
    for (let steps = rng.int(1, 6); steps > 0 && stop.parent && stop.parent.tick >= stop.start.keepFrom; steps--)
      stop = stop.parent;
  return { stop, behind: from.tick - stop.tick };
}
