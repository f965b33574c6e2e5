/** Plays a replay's inputs, and keeps the history of every field and every event. */

import type { Entity, Game, GameEvent, Json } from "../../core/index.ts";
import type { SimReader } from "../../core/internal.ts";
import { allSteps, endingWith, grouped, unwrap } from "../../values/internal.ts";
import { lastTickOf, type Replay } from "../file/replay.ts";
import { checkInputs, upTo } from "../playback/checked-inputs.ts";
import { Playback } from "../playback/playback.ts";
import { EventHistory, mapLeaves } from "./event-history.ts";
import { FieldHistory, type Link, type Track } from "./field-history.ts";
import type { Kind, Life, Lives } from "./lives.ts";
import { type Births, type Names, numberEntities, numberedPrints } from "./numbering.ts";
import { markTicksOf, mix, type Print, sum, ValuePrints } from "./print.ts";

/** The paths at which each type of event holds entity numbers. */
export type EntityPaths = ReadonlyMap<string, readonly string[]>;

export interface Numbered {
  /** Of when each entity died. */
  readonly deaths: Print;
  readonly fields: ReadonlyMap<string, Print>;
  readonly events: ReadonlyMap<string, Print>;
}

export class RunHistory {
  readonly fields = new FieldHistory();
  readonly events: GameEvent[] = [];
  readonly playback: Playback;
  readonly #markTicks: readonly number[];

  constructor(game: Game, replay: Replay) {
    const { fields, events } = this;
    const inputs = upTo(unwrap(checkInputs(game, replay)), lastTickOf(replay));
    const markTicks = markTicksOf(replay);
    this.#markTicks = markTicks;
    this.playback = new Playback(inputs, {
      sim: inputs.begin(),
      onTick(sim) {
        fields.observe(sim);
        fields.markUpTo(markTicks.findLastIndex((tick) => tick <= sim.tick));
      },
      onPosed: (sim) => fields.observe(sim),
      onFed(sim) {
        for (const event of sim.drainEvents()) events.push(event);
      },
    });
  }

  /** Plays to the end, a tick at a time. The history is whole only after that. `atEnd` is the last to have the sim. */
  steps(atEnd?: (sim: SimReader) => void): Generator<void, void> {
    return endingWith(() => this.playback.dispose(), this.#steps(atEnd));
  }

  *#steps(atEnd?: (sim: SimReader) => void): Generator<void, void> {
    while (!this.playback.done) {
      this.playback.step();
      yield;
    }
    this.fields.finish();
    atEnd?.(this.playback.sim);
  }

  play(atEnd?: (sim: SimReader) => void): this {
    allSteps(this.steps(atEnd));
    return this;
  }

  /** With the birth of each entity in place of its number, at these paths. */
  eventHistory(paths?: EntityPaths): EventHistory {
    const history = new EventHistory(this.#markTicks);
    for (const event of this.events) history.note(paths ? unnumbered(event, paths, this.fields.lives) : event);
    return history;
  }

  /** Without the entities of the kinds left out, and their links. */
  births(leftOut?: ReadonlySet<Kind>): Births {
    const { lives, tracks, links } = this.fields;
    const tracksOf = grouped(tracks, ({ life }) => life);
    const valuesOf = ({ records, birth = [] }: Track): [string, Print][] =>
      birth.flatMap((print, index) => (print === 0 ? [] : [[records[index].path, print]]));
    const isKept = (life: Life | undefined): boolean => !life || !leftOut?.has(life.kind);
    const isOfABirth = ({ tick, holder, targets }: Link): boolean =>
      [holder, ...targets].some((entity) => lives.byEntity.get(entity)?.born === tick);
    return {
      entities: [...lives.byEntity.values()]
        .filter(isKept)
        .map((life) => ({ entity: life.entity, born: life.born, values: tracksOf.get(life)?.flatMap(valuesOf) ?? [] })),
      links: links.filter((link) => isKept(lives.byEntity.get(link.holder)) && isOfABirth(link)),
    };
  }

  /**
   * The prints under each of a fixture's three numberings, worked out when asked for. Spawn order bears any edit but a
   * new order. The fields that change bear a new order and a removed field too, as those are never removed. All the
   * fields tell the most entities apart.
   */
  *numberings(paths: EntityPaths, changing: Names, all: Names, leftOut?: ReadonlySet<Kind>): Generator<Numbered> {
    const { lives, tracks, links } = this.fields;
    const births = this.births(leftOut);
    const events = eventLinks(this.events, paths, lives);
    for (const names of [new Map(), changing, all]) {
      const numbers = numberEntities(births, names);
      yield {
        deaths: sum([...numbers].map(([entity, number]) => mix(number, (lives.byEntity.get(entity)?.died ?? -1) + 1))),
        fields: numberedPrints(tracks, links, numbers),
        events: numberedPrints([], events, numbers),
      };
    }
  }
}

/** An event's place among those of its tick counts. */
function eventLinks(events: readonly GameEvent[], paths: EntityPaths, lives: Lives): Link[] {
  const values = new ValuePrints();
  let place = 0;
  return events.map((event, index) => {
    const { tick, type, payload, targets } = unnumbered(event, paths, lives);
    place = tick === events[index - 1]?.tick ? place + 1 : 0;
    return { source: type, tick, print: mix(mix(tick, place), values.of(payload)), holder: 0, targets };
  });
}

/** With the birth of each entity in place of its number, and those entities beside it. */
function unnumbered(event: GameEvent, paths: EntityPaths, { byEntity }: Lives): GameEvent & { targets: Entity[] } {
  const held = paths.get(event.type);
  const targets: Entity[] = [];
  function standIn(leaf: Json, path: string): Json {
    if (!held?.includes(path) || typeof leaf !== "number" || leaf <= 0) return leaf;
    targets.push(leaf);
    return `born at ${byEntity.get(leaf)?.born}`;
  }
  return { ...event, payload: held ? mapLeaves(event.payload, standIn) : event.payload, targets };
}
