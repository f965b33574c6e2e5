/** A renderer draws a game, with any library. It can look and send intents; it cannot write to the sim or draw from its streams. */
import type { Game, GameEvent, Point, ReadonlySim, Rng, Sim } from "../../../core/index.ts";
import { expectGame } from "../../../core/internal.ts";
import { expectFunction, expectInteger, expectObject } from "../../../values/internal.ts";
import type { Bindings } from "../input/bindings.ts";
import type { Follow } from "./followers.ts";

const MAX_SIDE = 100_000;

export interface VisualFrame {
  /** From 0 to 1: how far between the last two ticks this frame is. */
  readonly alpha: number;
  /** Seconds for cosmetic motion. It is 0 while the game or the host stands still. */
  readonly delta: number;
  /** What the game emitted since the last frame. An event comes once, even if a rewind makes its tick run again. */
  readonly events: readonly GameEvent[];
  /** The events that a rewind made the game emit again, and that an earlier frame has had. */
  readonly repeats: readonly GameEvent[];
  /**
   * The events that no rollback can take back, each once. In a match they come a round trip after they were predicted, and a
   * wrong guess's never do. Otherwise they are `events`.
   */
  readonly confirmed: readonly GameEvent[];
  /** After a load, a change of level, or a rewind to before the last frame: time to drop particles and other leftovers. */
  readonly jumped: boolean;
}

export type Draw = (frame: VisualFrame) => void;

/** How the page's points and the world's correspond. The page's are a pointer event's `clientX` and `clientY`. */
export interface PointerMapping {
  /** Nothing where the view shows no point of the world, as above a horizon. */
  toWorld?(clientX: number, clientY: number): Point | null | undefined;
  /** Default: found from `toWorld`. */
  toClient?(x: number, y: number): Point;
  /** Whether a press there is for the renderer's own controls. One on a button or a field of the page always is. */
  isOverUi?(clientX: number, clientY: number): boolean;
}

/** What `setup` may return in place of the frame function alone. */
export interface Drawing extends PointerMapping {
  readonly draw?: Draw | undefined;
  /** Is called at the start, and whenever the element's size in CSS pixels or the display's pixel ratio changes. */
  resize?(width: number, height: number, pixelRatio: number): void;
  destroy?(): void;
  /** Anything that the page should be able to reach, as `session.picture.app`. */
  readonly app?: unknown;
}

export interface RenderContext<G extends Game = Game> {
  /** Empty, and the renderer's own. It has the view's proportions, and is as large as fits. */
  readonly element: HTMLElement;
  readonly sim: ReadonlySim<G>;
  /** Whose screen this is: the seat in a match, `null` for a spectator, and otherwise 0. */
  readonly player: number | null;
  /** Whether it draws a match, in which the other players have screens and controls of their own. */
  readonly isOnline: boolean;
  /** For cosmetic choices. The game never sees it. */
  readonly rng: Rng;
  /** For UI buttons. */
  readonly dispatch: Sim<G>["dispatch"];
  /** False while input is ignored: as a replay plays, and after the end or a crash. */
  takesInput(): boolean;
  readonly follow: Follow;
}

export interface View<G extends Game = Game> {
  /** The size of the view, in world units. Without one, the element fills its place, and a world unit is a CSS pixel. */
  readonly width?: number;
  readonly height?: number;
  /** The default bindings: of player 0, or a list by player. */
  readonly bindings?: Bindings<G> | readonly Bindings<G>[];
}

type Made = Draw | Drawing | undefined;

export interface RendererDefinition<G extends Game = Game> extends View<G> {
  /** Builds the scene, and may load assets first. What it returns runs in every frame, after the followers. */
  setup(context: RenderContext<G>): Made | Promise<Made>;
}

export interface Renderer<G extends Game = Game> extends View<G> {
  readonly kind: "renderer";
  readonly gameId: string;
  open(context: RenderContext<G>): Made | Promise<Made>;
}

export function defineRenderer<G extends Game>(game: G, definition: RendererDefinition<NoInfer<G>>): Renderer<G> {
  expectObject(definition, "defineRenderer", ["width", "height", "bindings", "setup"]);
  const { setup, ...view } = definition;
  if (view.width !== undefined || view.height !== undefined) checkViewSize(view);
  return Object.freeze({
    ...view,
    kind: "renderer",
    gameId: expectGame(game).id,
    open: expectFunction(setup, "the renderer's setup"),
  });
}

export function checkViewSize({ width, height }: Pick<View, "width" | "height">): void {
  expectInteger(width, "the renderer's width", 1, MAX_SIDE);
  expectInteger(height, "the renderer's height", 1, MAX_SIDE);
}
