/** `alert`, `confirm` and `prompt`. A person sees them, and a replay gets that person's answers. */

import type { Page } from "./page.ts";
import { replaceMethod } from "./patches.ts";

/** What each gives when it is closed with no answer. */
const DISMISSED = { confirm: false, prompt: null };

export function takeDialogs(page: Page): void {
  replaceMethod(window, "alert", (original, _, args) => {
    page.note("dom", "alert", args);
    if (page.isRecording) Reflect.apply(original, window, args);
  });
  for (const name of ["confirm", "prompt"] as const) {
    let count = 0;
    replaceMethod(window, name, (original, _, args) => {
      page.note("dom", name, args);
      // By its number, since its words often hold a score.
      return page.ask(`${name} ${++count}`, () =>
        page.isRecording ? Reflect.apply(original, window, args) : DISMISSED[name],
      );
    });
  }
}
