/** Renderers and sessions as `ticktape/browser` has them, with Pixi's application in both. */
import type { Application } from "pixi.js";
import type { Game } from "../../core/index.ts";
import { expectGame } from "../../core/internal.ts";
import { expectFunction, expectObject } from "../../values/internal.ts";
import * as browser from "../host/index.ts";
import { checkViewSize } from "../host/internal.ts";
import { openDrawing, type RendererDefinition } from "./drawing.ts";

export type Renderer<G extends Game = Game> = browser.Renderer<G> & RendererDefinition<G>;

export interface Session<G extends Game = Game> extends browser.Session<G> {
  readonly picture: browser.Picture & { readonly app: Application };
}

export function defineRenderer<G extends Game>(game: G, definition: RendererDefinition<NoInfer<G>>): Renderer<G> {
  expectObject(definition, "defineRenderer", ["width", "height", "background", "bindings", "setup"]);
  checkViewSize(definition);
  expectFunction(definition.setup, "the renderer's setup");
  return Object.freeze({
    ...definition,
    kind: "renderer",
    gameId: expectGame(game).id,
    open(this: RendererDefinition<G>, context: browser.RenderContext<G>) {
      return openDrawing(this, context);
    },
  });
}

export function mount<G extends Game>(
  game: G,
  renderer: Renderer<G>,
  options: browser.MountOptions<G> | browser.MatchMountOptions<G>,
): Promise<Session<G>> {
  return browser.mount(game, renderer, options) as Promise<Session<G>>;
}
