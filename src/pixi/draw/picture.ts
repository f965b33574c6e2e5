/** Runs a renderer over a sim. Whoever owns it decides when ticks run and when frames are drawn. */
import { type Application, Container } from "pixi.js";
import type { Frame, Game, Point, ReadonlySim, Sim } from "../../core/index.ts";
import { createRng, type Observer, refuse, type Simulation } from "../../core/internal.ts";
import { createCanvas } from "./canvas.ts";
import { type AnyFollower, Followers } from "./followers.ts";
import type { Draw, Renderer } from "./renderer.ts";

export interface Picture {
  readonly app: Application;
  readonly box: HTMLElement;
  draw(frame: Pick<Frame, "alpha" | "delta">): void;
  /** Says that the ticks until the next `draw` are a jump, not play. A rewind says so by itself. */
  jump(): void;
  /** From a pointer event's `clientX` and `clientY`. */
  toWorld(clientX: number, clientY: number): Point;
  toClient(x: number, y: number): Point;
  /** Whether an interactive display object is under that point of the page. */
  isOverUi(clientX: number, clientY: number): boolean;
  destroy(): void;
}

export async function createPicture(element: HTMLElement, renderer: Renderer, sim: Simulation): Promise<Picture> {
  if (renderer?.kind !== "renderer" || renderer.gameId !== sim.game.id) {
    refuse("the renderer", `what defineRenderer() returns for the game "${sim.game.id}"`, renderer?.gameId ?? renderer);
  }
  const { app, box, destroy } = await createCanvas(element, renderer);
  const [stage, ui] = [app.stage.addChild(new Container()), app.stage.addChild(new Container())];
  const layers: Followers[] = [];
  let paint: Draw | undefined;
  try {
    paint = await renderer.setup({
      app,
      stage,
      ui,
      sim: readOnly(sim),
      rng: createRng(sim.seed).fork("cosmetic"),
      dispatch: ((name, payload, player) => sim.dispatch(name, payload, player)) as Sim["dispatch"],
      takesInput: () => !sim.ignoresInput && !sim.crash && sim.outcome === null,
      follow(terms, follower) {
        const followers = new Followers(sim.world, terms, follower as AnyFollower, renderer.width / 4);
        layers.push(followers);
        return stage.addChild(followers.layer);
      },
    });
  } catch (error) {
    destroy();
    throw error;
  }

  let jumped = true;
  let { level } = sim;
  let eventsSeen = sim.journal.total;
  function moved(): void {
    if (!jumped) for (const followers of layers) followers.ticked();
  }
  function jump(): void {
    jumped = true;
  }
  const observer: Observer = { ticked: moved, posed: moved, rewound: jump };
  sim.observers.add(observer);

  function toCanvas(clientX: number, clientY: number): Point {
    const { left, top, width, height } = app.canvas.getBoundingClientRect();
    return { x: ((clientX - left) * renderer.width) / width, y: ((clientY - top) * renderer.height) / height };
  }

  return {
    app,
    box,
    jump,
    draw({ alpha, delta }) {
      const frame = {
        alpha,
        delta,
        events: jumped ? [] : sim.journal.since(eventsSeen),
        jumped: jumped || level !== sim.level,
      };
      if (jumped) for (const followers of layers) followers.clear();
      [jumped, level, eventsSeen] = [false, sim.level, sim.journal.total];
      // A run that has stopped takes no more ticks to interpolate towards.
      for (const followers of layers) followers.draw(sim.outcome || sim.crash ? 1 : alpha);
      paint?.(frame);
      app.render();
    },
    toWorld(clientX, clientY) {
      const { x, y } = stage.toLocal(toCanvas(clientX, clientY));
      return { x, y };
    },
    toClient(worldX, worldY) {
      const { left, top, width, height } = app.canvas.getBoundingClientRect();
      const { x, y } = stage.toGlobal({ x: worldX, y: worldY });
      return { x: left + (x * width) / renderer.width, y: top + (y * height) / renderer.height };
    },
    isOverUi(clientX, clientY) {
      const { rootBoundary } = app.renderer.events;
      const { x, y } = toCanvas(clientX, clientY);
      rootBoundary.rootTarget = app.stage;
      return Boolean(rootBoundary.hitTest(x, y));
    },
    destroy() {
      sim.observers.delete(observer);
      destroy();
    },
  };
}

/** Has no way to the sim behind it, so not even untyped code can step it or give it input. */
function readOnly(sim: Simulation): ReadonlySim<Game> {
  return Object.freeze<ReadonlySim>({
    game: sim.game,
    world: sim.world,
    time: sim.time,
    get tick() {
      return sim.tick;
    },
    get seed() {
      return sim.seed;
    },
    get level() {
      return sim.level;
    },
    get config() {
      return sim.config;
    },
    get outcome() {
      return sim.outcome;
    },
    hash: () => sim.hash(),
    events: (filter) => sim.events(filter),
    snapshot: () => sim.snapshot(),
    diagnostics: () => sim.diagnostics(),
  });
}
