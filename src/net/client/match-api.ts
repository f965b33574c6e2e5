/** A game that is played online, as its users see it. */
import type {
  ActionOf,
  Difference,
  Frame,
  Game,
  GameEvent,
  ReadonlySim,
  SimOptions,
  TicktapeError,
} from "../../core/index.ts";
import type { Replay } from "../../replay/index.ts";

export interface MatchOptions<G extends Game = Game> extends Omit<SimOptions<G>, "seed"> {
  /** Any name of up to 100 characters. The first client to give it opens the room. */
  readonly room: string;
  /** How many seats the room has, from 1 to 16. Default: the room's, or 2. */
  readonly players?: number;
  /** How many seats must be taken for the match to start. Others may join later. Default: the room's, or all. */
  readonly startWith?: number;
  /** Default: the room's, or one at random. */
  readonly seed?: number;
  /** Which build of the game this is, such as its commit. A room takes only one build. */
  readonly build?: string;
  /** Watches, and takes no seat. */
  readonly spectator?: boolean;
  /**
   * The `secret` of an earlier match object, to return to its seat, as after a reload of the page. `null`, which is what
   * an empty `sessionStorage` gives, asks for a new seat.
   */
  readonly secret?: string | null;
  /** The seat to take, as when friends go on from a save. Default: the first that is free. */
  readonly seat?: number;
  /** The text of a save to open the room from. One player's is enough. With a `secret` it is not used. */
  readonly save?: string | null;
  /**
   * How many ticks the game may run ahead of the confirmed one. With 0 it never guesses or rolls back.
   * Default: those of 0.3 s, or 0 for a spectator and for a game that cannot be saved.
   */
  readonly prediction?: number;
  /** How many ticks a player's own actions wait, which makes rollbacks that much shorter. Default 0. */
  readonly inputDelay?: number;
  /** Is told which seats are taken, at first and at each change, until the match begins for this client. */
  readonly onWaiting?: (seats: readonly boolean[]) => void;
}

export interface Desync {
  /** The first tick after which two clients' states or events were not the same. */
  readonly tick: number;
  /** The first system after which they differed, or `null` if running the tick again, many times over, did not show it. */
  readonly system: string | null;
  /** `expected` is the first of `players`, and `actual` the second. */
  readonly differences: readonly Difference[];
  /** The tick that `differences` are of. It is `tick`, or up to a quarter of a second later if the news came late. */
  readonly differencesTick: number;
  /** Set if the states agree and the events do not: the first that differs, of each side that has one there. */
  readonly events?: { readonly expected?: GameEvent; readonly actual?: GameEvent };
  /** The seats that differ from the majority. Empty if there is no majority, as between two players. */
  readonly strayed: readonly number[];
  /** Two that differ, the majority's first. Empty if it is this client, a spectator, that has strayed from the players. */
  readonly players: readonly number[];
  /** All this in a sentence, with the first of the differences. It ends with what to do next, if it lacks a system or a field. */
  readonly message: string;
}

export interface Match<G extends Game = Game> {
  /** This client's seat, from 0, or `null` for a spectator. */
  readonly player: number | null;
  /** Holds the seat. Keep it in `sessionStorage`, and from other players. */
  readonly secret: string;
  /** What to draw: the confirmed state, and the ticks that are predicted after it. */
  readonly sim: ReadonlySim<G>;
  /** The state that all clients share, which no rollback can take back. */
  readonly confirmed: ReadonlySim<G>;
  readonly confirmedTick: number;
  /** The last tick that the checks of every seat have confirmed. An outcome is agreed once this has reached it. */
  readonly agreedTick: number;
  /** By player: whether someone is in the seat. A game's own rules learn this from `action.away`. */
  readonly seats: readonly boolean[];
  /** A lost connection is made again by itself. A match has `ended` when no more frames will come. */
  readonly status: "playing" | "reconnecting" | "ended";
  /** Why it has ended, unless that is because the run has, or the players have left. */
  readonly error: TicktapeError | null;
  /** The latest. */
  readonly desync: Desync | null;
  readonly roundTripMs: number;
  /** How often a prediction has been wrong, and how many ticks that has undone in all. */
  readonly rollbacks: number;
  readonly rolledBackTicks: number;
  /** Gives an action, always as `player`. Throws if the game has no such action, and for a spectator. */
  act(action: ActionOf<G>): void;
  /** Sends the actions and runs the ticks that are due. Call it once a frame. Throws if a confirmed tick does. */
  update(): Frame;
  /** The confirmed run, or its last `seconds`. With `ofDesync`, the one that strayed, if this client has since taken on another's state. */
  replay(range?: { readonly seconds?: number; readonly ofDesync?: boolean }): Replay;
  /** Gives up the seat, and frees the game's externals. */
  leave(): void;
}
