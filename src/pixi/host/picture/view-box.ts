/** The elements that a renderer is shown in: a box that fills its place, and in it the view, as large as fits. */
import type { Drawing, View } from "./renderer.ts";

export interface ViewBox {
  /** Panels can be laid over the view in it. */
  readonly box: HTMLElement;
  readonly element: HTMLElement;
  /** Calls `resize` now, and after each change until the signal. */
  watch(resize: NonNullable<Drawing["resize"]>, signal: AbortSignal): void;
}

export function createViewBox(parent: HTMLElement, { width, height }: Pick<View, "width" | "height">): ViewBox {
  const [box, element] = [document.createElement("div"), document.createElement("div")];
  // In a parent with a height of its own the box fills it. In one without, the ratio gives it a height.
  Object.assign(box.style, {
    position: "relative",
    width: "100%",
    height: "100%",
    maxHeight: "100vh",
    aspectRatio: `${width ?? 16} / ${height ?? 9}`,
    overflow: "hidden",
  });
  Object.assign(element.style, { position: "absolute", inset: "0", margin: "auto", touchAction: "none" });
  box.append(element);
  parent.append(box);

  function measure(): [width: number, height: number] {
    const { clientWidth, clientHeight } = box;
    if (!width || !height) return [clientWidth, clientHeight];
    const scale = Math.min(clientWidth / width, clientHeight / height);
    if (scale > 0) Object.assign(element.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    return [width * scale, height * scale];
  }
  measure();

  function watch(resize: NonNullable<Drawing["resize"]>, signal: AbortSignal): void {
    let pixelRatio = devicePixelRatio;
    function changed(): void {
      pixelRatio = devicePixelRatio;
      const [across, down] = measure();
      if (across > 0 && down > 0) resize(across, down, pixelRatio);
    }
    /** A move to another display changes the ratio and no size. Under device emulation, no media query tells of it. */
    function followPixelRatio(): void {
      if (signal.aborted) return;
      requestAnimationFrame(followPixelRatio);
      if (pixelRatio !== devicePixelRatio) changed();
    }
    const sizes = new ResizeObserver(changed);
    sizes.observe(box);
    signal.addEventListener("abort", () => sizes.disconnect());
    changed();
    followPixelRatio();
  }
  return { box, element, watch };
}
