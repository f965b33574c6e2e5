/** Sprites that fly, shrink or grow, and fade. There is a fixed number of them, and a new one takes the oldest's place. */
import { type ColorSource, Container, Sprite, type Texture } from "pixi.js";
import type { Point } from "ticktape";

const CAPACITY = 300;
const DRAG = 4;

export interface Particle {
  readonly texture: Texture;
  readonly tint: ColorSource;
  readonly seconds: number;
  readonly scales: readonly [first: number, last: number];
  readonly velocity?: Point;
}

export class Particles {
  readonly layer = new Container();
  readonly #slots: { sprite: Sprite; particle: Particle; from: Point; age: number }[] = [];
  #next = 0;

  add({ x, y }: Point, particle: Particle): void {
    const sprite = this.#slots[this.#next]?.sprite ?? this.layer.addChild(new Sprite({ anchor: 0.5 }));
    Object.assign(sprite, { texture: particle.texture, tint: particle.tint, visible: true });
    this.#slots[this.#next] = { sprite, particle, from: { x, y }, age: 0 };
    this.#next = (this.#next + 1) % CAPACITY;
  }

  advance(delta: number): void {
    for (const slot of this.#slots) {
      const { sprite, particle, from } = slot;
      if (!sprite.visible) continue;
      slot.age += delta;
      const { seconds, scales, velocity } = particle;
      const share = slot.age / seconds;
      const travel = (1 - Math.exp(-DRAG * slot.age)) / DRAG;
      sprite.position.set(from.x + (velocity?.x ?? 0) * travel, from.y + (velocity?.y ?? 0) * travel);
      sprite.scale.set(scales[0] + (scales[1] - scales[0]) * share);
      sprite.alpha = 1 - share * share;
      sprite.visible = share < 1;
    }
  }

  clear(): void {
    for (const { sprite } of this.#slots) sprite.visible = false;
  }
}
