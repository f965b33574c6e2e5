/** Puts pause, step and speed in the header, and says on the picture why the game stands still, whoever stopped it. */

import type { Session } from "../../../src/pixi/host/index.ts";
import { createControls } from "../../../src/pixi/host/internal.ts";
import { byId } from "./notices.ts";

const KEYS = { ".pause": "F2", ".step": "F3" };

export function wireTransport(session: Session): void {
  const { driver, sim } = session;
  const badge = byId("state");
  const controls = createControls(driver, refresh);
  for (const [selector, key] of Object.entries(KEYS)) {
    controls.element.querySelector(selector)?.setAttribute("aria-keyshortcuts", key);
  }
  byId("transport").append(controls.element);

  function refresh(): void {
    controls.refresh();
    const [word, className] = session.crash ? ["Stopped", "bad"] : ["Paused", "warning"];
    const textContent = session.crash || driver.paused ? `${word} at tick ${sim.tick}` : "";
    if (badge.textContent !== textContent) Object.assign(badge, { textContent, className, hidden: !textContent });
  }
  refresh();
  session.onFrame(refresh);
}
