/** Stands in for `ticktape/overlay` while Vite serves. An overlay that the page shows takes the place of the plugin's. */
import * as overlay from "../../../src/pixi/host/overlay/index.ts";

export * from "../../../src/pixi/host/overlay/index.ts";

const removers = new WeakMap<object, () => void>();

export function showDefaultOverlay(session: Parameters<typeof overlay.showOverlay>[0]): void {
  removers.set(session.sim, overlay.showOverlay(session));
}

export const showOverlay: typeof overlay.showOverlay = (session, element) => {
  removers.get(session.sim)?.();
  return overlay.showOverlay(session, element);
};
