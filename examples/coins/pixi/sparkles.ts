/** Stars that fly up and fade. They are no part of the game: they move by `delta` and draw from the cosmetic rng. */
import { type Container, Graphics } from "pixi.js";
import type { Rng } from "ticktape";

const GRAVITY = 220;

export function createSparkles(stage: Container, rng: Rng) {
  const velocities = new Map<Graphics, { x: number; y: number }>();
  const source = { x: 0, y: -15 };

  function drop(star: Graphics): void {
    velocities.delete(star);
    star.destroy();
  }

  return {
    source,
    burst(count: number): void {
      for (let made = 0; made < count; made++) {
        const star = new Graphics({ position: source }).star(0, 0, 4, 3.5, 1.4);
        star.fill(rng.pick(["#ffd84a", "#ff9aa8", "white"]));
        const [angle, speed] = [rng.next() * 2 - 1, rng.int(60, 160)];
        velocities.set(stage.addChild(star), { x: Math.sin(angle) * speed, y: -Math.cos(angle) * speed });
      }
    },
    advance(seconds: number): void {
      for (const [star, velocity] of velocities) {
        velocity.y += GRAVITY * seconds;
        star.position.set(star.x + velocity.x * seconds, star.y + velocity.y * seconds);
        star.alpha -= seconds;
        if (star.alpha <= 0) drop(star);
      }
    },
    clear(): void {
      for (const star of velocities.keys()) drop(star);
    },
  };
}
