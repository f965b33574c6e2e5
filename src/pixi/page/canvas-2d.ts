/** Notes what is drawn on a 2D canvas. */
import { replaceMethod } from "./natives.ts";
import type { Page } from "./page.ts";

export function takeCanvas2d(page: Page): void {
  const { prototype } = CanvasRenderingContext2D;
  for (const [name, { value, set, ...rest }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (set) {
      const noting = function (this: unknown, given: unknown): void {
        page.note("draws", `${name} =`, [given]);
        set.call(this, given as never);
      };
      Object.defineProperty(prototype, name, { ...rest, set: noting });
    } else if (typeof value === "function" && name !== "constructor") {
      replaceMethod(prototype, name as "fill", (original, self, args) => {
        page.note("draws", name, args);
        return Reflect.apply(original, self, args);
      });
    }
  }
}
