/** A bar that fills from the left. It is two sprites, so a change of value rebuilds nothing. */
import { type ColorSource, Container, Sprite, Texture } from "pixi.js";

export class Meter extends Container {
  readonly #fill: Sprite;
  readonly #width: number;

  /** Its position is the middle of its top edge. */
  constructor(x: number, y: number, width: number, height: number, tint: ColorSource) {
    super({ x, y });
    const bar = { texture: Texture.WHITE, x: -width / 2, width, height };
    this.addChild(new Sprite({ ...bar, tint, alpha: 0.2 }));
    this.#fill = this.addChild(new Sprite({ ...bar, tint }));
    this.#width = width;
  }

  show(share: number): void {
    this.#fill.width = this.#width * Math.min(Math.max(share, 0), 1);
  }
}
