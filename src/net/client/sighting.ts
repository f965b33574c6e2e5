/**
 * The entities that existed only in the prediction when a player acted, and which confirmed entity each of them became.
 * Where that is in doubt the answer is 0, as an order that is lost does less harm than one that reaches a stranger.
 */
import type { Entity } from "../../core/index.ts";
import { toPortable } from "../../values/internal.ts";
import type { Birth } from "./births.ts";
import type { SentBatch } from "./outbox.ts";

/** Births that are the same by it have the same text. */
type Likeness = (birth: Birth) => string;

/** What one player's actions alone have spawned is theirs whatever it holds, such as a random number. */
function byPlayers({ system, players, components }: Birth): string {
  return JSON.stringify([system, players, components.map(({ shape }) => shape.name)]);
}

/** Weaker, as it passes over what others did with other actions, which may have spawned it after all. */
function byLastAction(birth: Birth): string {
  const causes = birth.causes.filter(({ name }) => name === birth.causes.at(-1)?.name);
  return JSON.stringify([byPlayers({ ...birth, players: 0 }), causes]);
}

/** Births in the prediction, and the confirmed ones among which they should be, in the same order. */
interface Lineup {
  readonly seen: readonly Birth[];
  readonly born: readonly Birth[];
}

export class Sighting {
  readonly #seen: readonly Birth[];
  /** The player's own batches that were guesses, with the tick that each was guessed for. */
  readonly #guesses: readonly { readonly batch: SentBatch; readonly tick: number }[];
  readonly #playerBit: number;
  readonly #exactly = this.#likeness((number) => number);
  /** A wrong guess about the others moves a position or a speed a little. Whose a thing is, is a whole number. */
  readonly #roughly = this.#likeness((number) => (Number.isInteger(number) ? number : null));

  constructor(seen: readonly Birth[], unconfirmed: readonly SentBatch[], player: number) {
    this.#seen = seen.slice();
    this.#guesses = unconfirmed.map((batch) => ({ batch, tick: batch.guessedTick }));
    this.#playerBit = 1 << player;
  }

  /** `confirmed` are the births up to `confirmedTick`. Returns `undefined` while it is too early to say. */
  find(birth: Birth, confirmed: readonly Birth[], confirmedTick: number): Entity | undefined {
    const isOwn = birth.players === this.#playerBit;
    const lineups = isOwn
      ? this.#byOwnAction(birth, confirmed, confirmedTick)
      : this.#byTick(birth, confirmed, confirmedTick);
    if (!lineups) return undefined;
    const byValues = [this.#exactly, this.#roughly];
    for (const likeness of isOwn ? [byPlayers, ...byValues, byLastAction] : byValues) {
      const found = lineups.flatMap((lineup) => this.#counterpartIn(lineup, birth, likeness) ?? []);
      if (found.length > 0) return found.length === 1 ? found[0] : 0;
    }
    return 0;
  }

  /** It is born in the frame that takes the action. Batches that come late may share a frame, and so may their births. */
  #byOwnAction(birth: Birth, confirmed: readonly Birth[], confirmedTick: number): Lineup[] | undefined {
    const own = this.#seen.filter(({ players }) => players === this.#playerBit);
    const guesses = this.#guesses.filter(({ tick }) => own.some((other) => other.tick === tick));
    const [ticks, frames] = [new Set([birth.tick]), new Set<number>()];
    for (let count = -1; count < ticks.size + frames.size; ) {
      count = ticks.size + frames.size;
      for (const { batch, tick } of guesses) {
        if (!ticks.has(tick) && !frames.has(batch.takenTick)) continue;
        if (batch.takenTick > confirmedTick) return undefined;
        ticks.add(tick);
        frames.add(batch.takenTick);
      }
    }
    const born = confirmed.filter(
      ({ tick, players }) => frames.has(tick) && (players === 0 || (players & this.#playerBit) !== 0),
    );
    return [{ seen: own.filter(({ tick }) => ticks.has(tick)), born }];
  }

  /** It is born in the tick that was guessed or, if it follows from an action that came late, that much later. */
  #byTick(birth: Birth, confirmed: readonly Birth[], confirmedTick: number): Lineup[] | undefined {
    const delays = this.#guesses
      .filter(({ tick }) => tick <= birth.tick)
      .map(({ batch, tick }) => batch.takenTick - tick);
    const ticks = [...new Set([0, ...delays])].map((delay) => birth.tick + delay);
    if (ticks.some((tick) => tick > confirmedTick)) return undefined;
    const seen = this.#seen.filter(({ tick }) => tick === birth.tick);
    return ticks.map((at) => ({ seen, born: confirmed.filter(({ tick }) => tick === at) }));
  }

  /** Among equals only the order tells, and only if none is missing and no stranger has come between. */
  #counterpartIn(lineup: Lineup, birth: Birth, likeness: Likeness): Entity | undefined {
    const text = likeness(birth);
    const [seen, born] = [lineup.seen, lineup.born].map((births) => births.filter((other) => likeness(other) === text));
    // More of the player's own are those of actions that the prediction had not reached, so they come last.
    const areAllOwn = [birth, ...born].every(({ players }) => players === this.#playerBit);
    const isWhole = born.length === seen.length || (born.length > seen.length && areAllOwn);
    return isWhole ? born[seen.indexOf(birth)].entity : undefined;
  }

  #likeness(spell: (number: number) => number | null): Likeness {
    const texts = new Map<Birth, string>();
    // The number of another new entity proves nothing.
    const blurred = (entity: unknown): Entity => Math.min(entity as Entity, this.#seen[0].entity);
    return (birth) => {
      if (!texts.has(birth)) {
        const components = birth.components.map(({ shape, values }) => [
          shape.name,
          toPortable(shape.withEntities(values, shape.name, blurred) as typeof values),
        ]);
        const replacer = (_: string, value: unknown): unknown => (typeof value === "number" ? spell(value) : value);
        texts.set(birth, JSON.stringify([birth.system, birth.name, components], replacer));
      }
      return texts.get(birth) as string;
    };
  }
}
