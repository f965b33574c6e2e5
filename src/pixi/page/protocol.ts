/** What passes between a page that is recorded or replayed and the tools. It is all JSON. */
import type { Json, JsonObject } from "../../values/internal.ts";

export const PAGE_TICK_RATE = 60;
/** The tools' own paths on a page's server begin with this. */
export const OWN_PATH = "/__ticktape/";

/** Each is an intent of the page's game. */
export const INPUT_TYPES = [
  ...["keydown", "keyup", "input", "change", "focusin", "focusout", "focus", "blur"],
  ...["mousedown", "mouseup", "click", "auxclick", "dblclick", "contextmenu", "wheel"],
  ...["pointerdown", "pointerup", "pointermove", "pointercancel", "pointerleave"],
  ...["touchstart", "touchmove", "touchend", "touchcancel", "gamepad", "resize", "scroll"],
  ...["pointerlockchange", "pointerlockerror", "fullscreenchange", "fullscreenerror"],
  // The next message of a worker, whose number is the target.
  "worker",
] as const;

export interface PageInput {
  readonly type: (typeof INPUT_TYPES)[number];
  /** How to find the element again. Empty for none in particular. */
  readonly target: string;
  readonly init: JsonObject;
}

/** What is fixed for a run. It is the config of the page's game. */
export type PageSetting = {
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
  /** The query and the fragment. */
  readonly address: string;
  readonly storage: JsonObject;
  /** What the machine said, by question. */
  readonly answers: JsonObject;
};

export interface PageStart {
  readonly seed: number;
  readonly setting: PageSetting;
  /** The address of the socket that drives a replay. A page that a person plays has none. */
  readonly socket?: string;
  /** The viewer drives this replay, in a frame, and needs no socket. */
  readonly isFramed?: boolean;
  /** The path of a module whose default export gives the game's state. */
  readonly observe?: string;
  /** Whether draws reach the screen. */
  readonly paints: boolean;
  /** The only tick whose picture is wanted, if there is just one. */
  readonly shownTick?: number;
}

/** The question whose answer a replay's browser is set to. */
export const TIME_ZONE = "time zone";
/** And the one by which it opens the page at the address that a person played it at. */
export const PORT = "port";

export const CHANNELS = ["draws", "dom", "sounds"] as const;

export type Channel = (typeof CHANNELS)[number];

/** A use of something that a replay cannot repeat. */
export interface Uncontrolled {
  readonly name: string;
  readonly stack?: string;
}

/** Each shows a document that our script is not in. */
export const FRAME_TAGS = ["iframe", "object", "embed"] as const;

/** A tag in the page's text that is one of those, or that may load from another host. */
export interface OutsideTag {
  readonly name: string;
  readonly url: string;
  readonly line: number;
}

export interface TickRequest {
  readonly inputs: readonly PageInput[];
  /** Asks for the tick's calls in words. */
  readonly explain?: boolean;
  /** Asks for what a player could do next. */
  readonly wantsChoices?: boolean;
}

/** From the viewer to its frame, which answers with each tick's result. */
export interface FrameOrder {
  /** The inputs of each tick to run. */
  readonly ticks: readonly (readonly PageInput[])[];
  /** Whether sound is to come out, until the next order. */
  readonly isHeard: boolean;
}

export interface TickResult {
  readonly digests: Readonly<Record<Channel, string>>;
  /** In its portable spelling. */
  readonly observed?: Json;
  /** The first error that nothing caught. */
  readonly error?: { readonly message: string; readonly stack?: string };
  /** These two have only what is new in this tick. */
  readonly answers?: JsonObject;
  readonly uncontrolled?: readonly Uncontrolled[];
  /** The questions that this tick was the first to ask, of those that the setting answers. */
  readonly reused?: readonly string[];
  /** The page has read pixels that this run skipped, so the result is void. */
  readonly needsPaint?: boolean;
  /** Why this browser cannot play the recording. */
  readonly refusal?: string;
  readonly calls?: Readonly<Record<Channel, readonly string[]>>;
  /** What the page listens to. Each choice is the inputs of one act, in order, such as all the events of a tap. */
  readonly choices?: PageInput[][];
}
