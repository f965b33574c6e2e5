/** The game's picture and its devices. A renderer that is missing or fails takes nothing else in the viewer with it. */

import type { Frame } from "../../../../src/core/index.ts";
import type { Simulation } from "../../../../src/core/internal.ts";
import type { Picture, Renderer } from "../../../../src/pixi/host/index.ts";
import { createDevices, createPicture, type Devices } from "../../../../src/pixi/host/internal.ts";
import { attempt, messageOf } from "../../../../src/values/internal.ts";

export interface Failure {
  readonly title: string;
  readonly message: string;
  readonly stack?: string;
}

export class Screen {
  readonly element = Object.assign(document.createElement("div"), { className: "picture" });
  /** Why the picture is missing or stale. */
  failure: Failure | undefined;
  #picture: Picture | undefined;
  #devices: Devices | undefined;
  #isAttached = false;

  async start(renderer: Renderer, sim: Simulation): Promise<void> {
    try {
      this.#picture = await createPicture(this.element, renderer, sim);
      this.#devices = createDevices(sim, renderer.bindings ?? []);
    } catch (error) {
      this.failure = failureOf("The renderer did not start", error);
    }
  }

  draw(frame: Frame): void {
    const picture = this.#picture;
    if (!picture) return;
    const drawn = attempt(() => picture.draw(frame));
    if (this.#devices) this.failure = drawn.ok ? undefined : failureOf("The renderer failed", drawn.error);
  }

  jump(): void {
    this.#picture?.jump();
  }

  /** Returns whether there are any. */
  attachDevices(): boolean {
    if (!this.#picture || !this.#devices) return false;
    this.#devices.attach(this.#picture);
    this.#isAttached = true;
    return true;
  }

  sampleDevices(): void {
    if (this.#isAttached) this.#devices?.sample();
  }

  detachDevices(): void {
    this.#devices?.detach();
    this.#isAttached = false;
  }
}

function failureOf(title: string, error: unknown): Failure {
  return { title, message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };
}
