/** A renderer draws a game. It can look and it can send intents; it cannot write to the sim or draw from its streams. */
import type { Application, Container } from "pixi.js";
import type { Entity, Game, GameEvent, Point, ReadonlySim, Rng, Sim } from "../../core/index.ts";
import {
  expectFunction,
  expectGame,
  expectInteger,
  expectObject,
  type PerComponent,
  type Term,
} from "../../core/internal.ts";
import type { Bindings } from "../host/internal.ts";

const MAX_SIDE = 100_000;

export interface VisualFrame {
  /** From 0 to 1: how far between the last two ticks this frame is. */
  readonly alpha: number;
  /** Seconds for cosmetic motion. It is 0 while the game or the host stands still. */
  readonly delta: number;
  /** What the game emitted since the last frame. */
  readonly events: readonly GameEvent[];
  /** After a load, a rewind or a change of level: time to drop particles and other leftovers. */
  readonly jumped: boolean;
}

type Views<Terms extends readonly Term[]> = [...PerComponent<Terms, "read">, entity: Entity];

export interface Follower<Terms extends readonly Term[], Display extends Container> {
  /** Makes the display object of an entity that has begun to match. It is destroyed when the entity stops. */
  create(...views: Views<Terms>): Display;
  /** Where the entity is. The display object is placed there, interpolated between ticks. */
  at?(...views: Views<Terms>): Point;
  /** Runs for each entity in each frame. */
  update?(display: Display, ...views: Views<Terms>): void;
}

export interface RenderContext<G extends Game = Game> {
  readonly app: Application;
  /** In world units, from (0, 0) to the renderer's `width` and `height`. Move or scale it for a camera. */
  readonly stage: Container;
  /** Above the stage, and not moved with it. A press on anything interactive is not passed to the game. */
  readonly ui: Container;
  readonly sim: ReadonlySim<G>;
  /** For cosmetic choices. The game never sees it. */
  readonly rng: Rng;
  /** For UI buttons. */
  readonly dispatch: Sim<G>["dispatch"];
  /** False while input is ignored: as a replay plays, and after the end or a crash. */
  takesInput(): boolean;
  /** Keeps a display object for each entity that matches, in a new layer on top of the stage, which it returns. */
  follow<const Terms extends readonly Term[], Display extends Container>(
    terms: Terms,
    follower: Follower<Terms, Display>,
  ): Container;
}

export interface RendererDefinition<G extends Game = Game> {
  /** The size of the view, in world units. It is scaled to fit its element. */
  readonly width: number;
  readonly height: number;
  readonly background?: string | number;
  /** The default bindings: of player 0, or a list by player. */
  readonly bindings?: Bindings<G> | readonly Bindings<G>[];
  /** Builds the scene, and may load assets first. What it returns runs in every frame, after the followers. */
  setup(context: RenderContext<G>): Draw | undefined | Promise<Draw | undefined>;
}

export type Draw = (frame: VisualFrame) => void;

export interface Renderer<G extends Game = Game> extends RendererDefinition<G> {
  readonly kind: "renderer";
  readonly gameId: string;
}

export function defineRenderer<G extends Game>(game: G, definition: RendererDefinition<NoInfer<G>>): Renderer<G> {
  expectObject(definition, "defineRenderer", ["width", "height", "background", "bindings", "setup"]);
  expectInteger(definition.width, "the renderer's width", 1, MAX_SIDE);
  expectInteger(definition.height, "the renderer's height", 1, MAX_SIDE);
  expectFunction(definition.setup, "the renderer's setup");
  return Object.freeze({ ...definition, kind: "renderer", gameId: expectGame(game).id });
}
