/** Has a renderer do its slow work before a match starts its clock. It leaves nothing on the page. */
import { createSim, type Game, type SimOptions } from "../../core/index.ts";
import { internalsOf } from "../../core/internal.ts";
import { expectObject } from "../../values/internal.ts";
import { createPicture } from "./picture/picture.ts";
import type { Renderer } from "./picture/renderer.ts";

/**
 * Sets the renderer up on a run of its own, draws one frame out of sight, and destroys it. A `mount` after that finds the
 * renderer's code and assets loaded. Call it before `joinRoom`, with the match's level and config.
 */
export async function preload<G extends Game>(
  game: G,
  renderer: Renderer<G>,
  options: Partial<SimOptions<G>> = {},
): Promise<void> {
  expectObject(options, "the options of preload", ["seed", "level", "config"]);
  const sim = internalsOf(createSim(game, { ...options, seed: options.seed ?? 0 }));
  const element = document.body.appendChild(Object.assign(document.createElement("div"), { inert: true }));
  element.style.cssText = "position:fixed;inset:0;opacity:0";
  try {
    const picture = await createPicture(element, renderer as unknown as Renderer, sim);
    try {
      picture.draw({ alpha: 1, delta: 0 });
    } finally {
      picture.destroy();
    }
  } finally {
    element.remove();
    sim.dispose();
  }
}
