/** A game on a page, as the page's own code sees it. */
import type {
  Frame,
  FrameDriver,
  Game,
  ReadonlySim,
  Result,
  Sim,
  SimOptions,
  TicktapeError,
} from "../../core/index.ts";
import type { Desync, Match } from "../../net/index.ts";
import type { Replay } from "../../replay/index.ts";
import type { Bindings } from "./input/bindings.ts";
import type { Follow } from "./picture/followers.ts";
import type { Picture } from "./picture/picture.ts";
import type { PointerMapping, VisualFrame } from "./picture/renderer.ts";
import type { Selection } from "./selection.ts";
import type { Slots } from "./slots.ts";

export interface MountOptions<G extends Game = Game> extends SimOptions<G> {
  /** Which build of the game this is, such as its commit. Its replays carry it. At most 200 characters. */
  readonly build?: string;
  /** Default: the body. */
  readonly element?: HTMLElement;
  /** In place of the renderer's. */
  readonly bindings?: Bindings<G> | readonly Bindings<G>[];
  /** How much of a stick's travel counts as rest, from 0 to below 1. Default 0.15. */
  readonly deadZone?: number;
  readonly paused?: boolean;
  /** With `false` the page runs the loop, and calls `session.frame()` in it. */
  readonly loop?: boolean;
  /** Is told when a system or the renderer throws, or a match is cut off, in place of the notice that offers the replay as a download. */
  readonly onCrash?: (error: TicktapeError, replay: Replay) => void;
}

/** `element` is where pointers act on the game. Without `toWorld`, a world unit is a CSS pixel from its corner. */
export interface SessionOptions<G extends Game = Game> extends MountOptions<G>, PointerMapping {}

/** The match says how the run starts, and sets its pace. Of a list of bindings, the first are this page's player's. */
export interface MatchMountOptions<G extends Game = Game>
  extends Omit<MountOptions<G>, keyof SimOptions | "build" | "paused"> {
  /** From `joinRoom`. The session updates it, and leaves it on `unmount`. */
  readonly match: Match<G>;
  /** Is told each time that the players' games have parted, in place of the notice that offers this side's replay. */
  readonly onDesync?: (desync: Desync, replay: Replay) => void;
}

export interface MatchSessionOptions<G extends Game = Game> extends MatchMountOptions<G>, PointerMapping {}

export type SessionFrame = Frame & VisualFrame;

export interface Session<G extends Game = Game> {
  /** The same sim for as long as the game is mounted: loading and restarting rewind it. */
  readonly sim: Sim<G>;
  /** If the session was given one. Input to `sim` then goes to the match, which cannot be paused, loaded or restarted. */
  readonly match: Match<G> | undefined;
  /** Pause, single step and speed. */
  readonly driver: FrameDriver;
  readonly picture: Picture;
  /** What a system or the renderer threw is its `cause`. No tick runs until a load or a restart clears it. */
  readonly crash: TicktapeError | undefined;
  /** By player. */
  readonly bindings: readonly Bindings<G>[];
  rebind(bindings: Bindings<G> | readonly Bindings<G>[]): void;
  /** The name of the action for each press and intent that no tick has taken yet, as in a pause. */
  waitingInput(): string[];
  /** Named saves in IndexedDB. */
  readonly slots: Slots;
  /** The text of a save file. Throws after a system has. */
  save(): string;
  /** A save that is refused leaves the running game as it was. */
  load(text: string): Result<void>;
  /** From the flight recorder: the whole run, or its last `seconds`. */
  replay(range?: { readonly seconds?: number }): Replay;
  /** A new run, with the options of the last one but for these. */
  restart(changes?: Partial<SimOptions<G>>): void;
  /** Calls `listener` after each frame is drawn, until the function that it returns is called. */
  onFrame(listener: (frame: SessionFrame) => void): () => void;
  /** For a page with a loop of its own: runs the ticks that have come due, and makes a frame. */
  frame(): SessionFrame;
  /** Keeps an object for each entity that matches, and brings them up to date in each frame. */
  readonly follow: Follow;
  /** For menus and HUDs. `read` returns plain data or views. */
  select<T>(read: (sim: ReadonlySim<G>) => T): Selection<T>;
  unmount(): void;
}
