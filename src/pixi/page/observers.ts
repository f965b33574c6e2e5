/** A browser's observers of layout report when it draws a frame, which a replay does not wait for. */

import type { Page } from "./page.ts";
import { beforeCall } from "./patches.ts";

export function takeObservers(page: Page): void {
  /** What was last reported of each element, by each observer that has any. */
  const watching = new Map<SizeObserver, Map<Element, string>>();

  /** Looks in each tick. It measures as the page would, so it gets the recording's answers. */
  class SizeObserver implements ResizeObserver {
    readonly #report: ResizeObserverCallback;

    constructor(report: ResizeObserverCallback) {
      this.#report = report;
    }

    observe(element: Element): void {
      if (!(element instanceof Element)) throw new TypeError("ResizeObserver.observe takes an Element");
      watching.set(this, (watching.get(this) ?? new Map()).set(element, ""));
    }

    unobserve(element: Element): void {
      watching.get(this)?.delete(element);
    }

    disconnect(): void {
      watching.delete(this);
    }

    static async look(): Promise<void> {
      for (const [observer, sizes] of [...watching]) {
        const entries: ResizeObserverEntry[] = [];
        for (const [element, before] of sizes) {
          const size = `${element.clientWidth} ${element.clientHeight}`;
          if (size !== before) entries.push(entryOf(element));
          sizes.set(element, size);
        }
        if (entries.length > 0) await page.call(() => observer.#report(entries, observer));
      }
    }
  }
  Object.assign(window, { ResizeObserver: SizeObserver });
  page.on("frames", SizeObserver.look);

  beforeCall(IntersectionObserver.prototype, "observe", () => page.noteUncontrolled("IntersectionObserver"));
}

function entryOf(target: Element): ResizeObserverEntry {
  const style = getComputedStyle(target);
  const [left, right, top, bottom] = ["left", "right", "top", "bottom"].map(
    (side) => Number.parseFloat(style.getPropertyValue(`padding-${side}`)) || 0,
  );
  const [width, height] = [target.clientWidth - left - right, target.clientHeight - top - bottom];
  const sized = (inlineSize: number, blockSize: number): ResizeObserverSize[] => [{ inlineSize, blockSize }];
  const { offsetWidth = width, offsetHeight = height } = target as HTMLElement;
  return {
    target,
    contentRect: new DOMRect(left, top, width, height),
    contentBoxSize: sized(width, height),
    borderBoxSize: sized(offsetWidth, offsetHeight),
    devicePixelContentBoxSize: sized(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)),
  };
}
