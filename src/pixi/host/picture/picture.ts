/** Runs a renderer over a sim. Whoever owns it decides when ticks run and when frames are drawn. */
import type { Frame, Sim } from "../../../core/index.ts";
import { createRng, readOnly, type Simulation } from "../../../core/internal.ts";
import { expectObject, refuse } from "../../../values/internal.ts";
import type { Follow } from "./followers.ts";
import { type CompleteMapping, completeMapping } from "./pointer-mapping.ts";
import { Presenter } from "./presenter.ts";
import type { Drawing, PointerMapping, Renderer, View, VisualFrame } from "./renderer.ts";
import { createViewBox } from "./view-box.ts";

export interface Picture extends CompleteMapping {
  /** What the renderer gave as its `app`. */
  readonly app: unknown;
  /** Where the game is shown, and pointers act on it. */
  readonly element: HTMLElement;
  /** Panels can be laid over the game in it. */
  readonly box: HTMLElement;
  /** Aborted when the picture is destroyed. */
  readonly signal: AbortSignal;
  readonly follow: Follow;
  draw(frame: Pick<Frame, "alpha" | "delta">): VisualFrame;
  /** Says that the ticks until the next `draw` are a jump, not play: their events are skipped. */
  jump(): void;
  destroy(): void;
}

export async function createPicture(parent: HTMLElement, renderer: Renderer, sim: Simulation): Promise<Picture> {
  if (renderer?.kind !== "renderer" || renderer.gameId !== sim.game.id) {
    refuse("the renderer", `what defineRenderer() returns for the game "${sim.game.id}"`, renderer?.gameId ?? renderer);
  }
  const { box, element, watch } = createViewBox(parent, renderer);
  const presenter = new Presenter(sim, renderer.width && renderer.width / 4);
  try {
    const made = await renderer.open({
      element,
      sim: readOnly(sim),
      player: sim.remote ? sim.remote.player : 0,
      isOnline: sim.remote !== undefined,
      rng: createRng(sim.seed).fork("cosmetic"),
      dispatch: ((name, payload, player) => {
        if (sim.remote?.player !== null) sim.dispatch(name, payload, player);
      }) as Sim["dispatch"],
      takesInput: () => !sim.ignoresInput && sim.remote?.player !== null && !sim.crash && sim.outcome === null,
      follow: presenter.follow,
    });
    const drawing = typeof made === "function" ? { draw: made } : (made ?? {});
    expectObject(drawing, "what the renderer's setup returns, if not a function,", DRAWING_KEYS);
    const picture = pictureOf(presenter, { box, element }, renderer, drawing);
    picture.signal.addEventListener("abort", () => box.remove());
    watch((...size) => drawing.resize?.(...size), picture.signal);
    return picture;
  } catch (error) {
    presenter.stop();
    box.remove();
    throw error;
  }
}

const DRAWING_KEYS: readonly (keyof Drawing)[] = [
  "draw",
  "resize",
  "destroy",
  "toWorld",
  "toClient",
  "isOverUi",
  "app",
];

/** For a page that draws by itself, in an element of its own. */
export function borrowPicture(element: HTMLElement, mapping: PointerMapping, sim: Simulation): Picture {
  // A canvas shows no children.
  const box = (element instanceof HTMLCanvasElement && element.parentElement) || element;
  return pictureOf(new Presenter(sim), { box, element }, {}, mapping);
}

function pictureOf(
  presenter: Presenter,
  place: Pick<Picture, "box" | "element">,
  view: View,
  drawing: Drawing,
): Picture {
  const life = new AbortController();
  return {
    ...place,
    ...completeMapping(place.element, view, drawing),
    app: drawing.app,
    signal: life.signal,
    follow: presenter.follow,
    jump: () => presenter.jump(),
    draw(frame) {
      const visual = presenter.frame(frame);
      drawing.draw?.(visual);
      return visual;
    },
    destroy() {
      if (life.signal.aborted) return;
      life.abort();
      presenter.stop();
      drawing.destroy?.();
    },
  };
}
