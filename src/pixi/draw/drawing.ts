/** Draws with a Pixi application whose canvas stays sharp at any size, while its coordinates stay world units. */
// Pixi otherwise generates code, which a content security policy without unsafe-eval refuses.
import "pixi.js/unsafe-eval";
import { Application, Container, loadTextures } from "pixi.js";
import type { Game, Point } from "../../core/index.ts";
import type { Term } from "../../core/internal.ts";
import type * as browser from "../host/index.ts";
import type { FollowedViews } from "../host/internal.ts";

// Pixi otherwise decodes images in a worker made from a blob, and waits for ever if the policy refuses one. This is set
// on import, since a page may load images before it mounts.
if (loadTextures.config) loadTextures.config.preferWorkers = false;

export interface Follower<Terms extends readonly Term[], Display extends Container> {
  /** Makes the display object of an entity that has begun to match. It is destroyed when the entity stops. */
  create(...views: FollowedViews<Terms>): Display;
  /** Where the entity is. The display object is placed there, interpolated between ticks. */
  at?(...views: FollowedViews<Terms>): Point;
  /** Runs for each entity in each frame. */
  update?(display: Display, ...views: FollowedViews<Terms>): void;
}

export interface RenderContext<G extends Game = Game> extends Omit<browser.RenderContext<G>, "element" | "follow"> {
  readonly app: Application;
  /** In world units, from (0, 0) to the renderer's `width` and `height`. Move or scale it for a camera. */
  readonly stage: Container;
  /** Above the stage, and not moved with it. A press on anything interactive is not passed to the game. */
  readonly ui: Container;
  /** Keeps a display object for each entity that matches, in a new layer on top of the stage, which it returns. */
  follow<const Terms extends readonly Term[], Display extends Container>(
    terms: Terms,
    follower: Follower<Terms, Display>,
  ): Container;
}

export interface RendererDefinition<G extends Game = Game> extends Pick<browser.Renderer<G>, "bindings"> {
  /** The size of the view, in world units. It is scaled to fit its element. */
  readonly width: number;
  readonly height: number;
  readonly background?: string | number;
  /** Builds the scene, and may load assets first. What it returns runs in every frame, after the followers. */
  setup(context: RenderContext<G>): browser.Draw | undefined | Promise<browser.Draw | undefined>;
}

export async function openDrawing<G extends Game>(
  definition: RendererDefinition<G>,
  { element, follow, ...context }: browser.RenderContext<G>,
): Promise<browser.Drawing> {
  const { width, height, background = 0 } = definition;
  const app = new Application();
  await app.init({ width, height, background, antialias: true, autoStart: false, preference: "webgl" });
  app.canvas.style.display = "block";
  element.append(app.canvas);
  const destroy = (): void => app.destroy({ removeView: true }, { children: true });
  function resize(across: number, down: number, pixelRatio: number): void {
    app.renderer.resize(width, height, (across / width) * pixelRatio);
    Object.assign(app.canvas.style, { width: `${across}px`, height: `${down}px` });
    app.render();
  }
  // Textures that `setup` generates take the resolution that there is then.
  if (element.clientWidth > 0 && element.clientHeight > 0)
    resize(element.clientWidth, element.clientHeight, devicePixelRatio);

  const [stage, ui] = [app.stage.addChild(new Container()), app.stage.addChild(new Container())];
  const followInLayer: RenderContext["follow"] = (terms, follower) => {
    const layer = stage.addChild(new Container());
    follow(terms, {
      create: (...views) => layer.addChild(follower.create(...views)),
      at: follower.at?.bind(follower),
      update: follower.update?.bind(follower),
      place: (display, { x, y }) => display.position.set(x, y),
      destroy: (display) => display.destroy({ children: true }),
    });
    return layer;
  };
  let paint: browser.Draw | undefined;
  try {
    paint = await definition.setup({ ...context, app, stage, ui, follow: followInLayer });
  } catch (error) {
    destroy();
    throw error;
  }

  function toCanvas(clientX: number, clientY: number): Point {
    const box = app.canvas.getBoundingClientRect();
    return { x: ((clientX - box.left) * width) / box.width, y: ((clientY - box.top) * height) / box.height };
  }
  return {
    app,
    resize,
    destroy,
    draw(frame) {
      paint?.(frame);
      app.render();
    },
    toWorld: (clientX, clientY) => stage.toLocal(toCanvas(clientX, clientY)),
    toClient(worldX, worldY) {
      const box = app.canvas.getBoundingClientRect();
      const { x, y } = stage.toGlobal({ x: worldX, y: worldY });
      return { x: box.left + (x * box.width) / width, y: box.top + (y * box.height) / height };
    },
    isOverUi(clientX, clientY) {
      const { rootBoundary } = app.renderer.events;
      const { x, y } = toCanvas(clientX, clientY);
      rootBoundary.rootTarget = app.stage;
      return Boolean(rootBoundary.hitTest(x, y));
    },
  };
}
