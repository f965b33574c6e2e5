/** All the ways in which a person reaches the page. */
import { choicesAt } from "./choices.ts";
import { takeCopies } from "./copies.ts";
import { takeFields, takeFocus } from "./fields.ts";
import { takeGamepads } from "./gamepads.ts";
import { takeKeys } from "./keys.ts";
import { takeListeners } from "./listeners.ts";
import type { Page } from "./page.ts";
import { takePointers } from "./pointers.ts";
import { takeScreen } from "./screen.ts";

export function takeEvents(page: Page): void {
  // Fields first: they look at real events that the others stop.
  for (const take of [
    takeFields,
    takeFocus,
    takeCopies,
    takeKeys,
    takePointers,
    takeGamepads,
    takeScreen,
    takeListeners,
  ])
    take(page);
  page.findChoices = () => choicesAt(page.tick);
}
