/** Puts pause, step and speed in the header, and says above the picture why the game stands still, whoever stopped it. */

import type { Session } from "../../../src/pixi/host/index.ts";
import { createControls, describeWaiting } from "../../../src/pixi/host/internal.ts";
import { byId } from "./notices.ts";

const KEYS = { ".pause": "F2", ".step": "F3" };

export function wireTransport(session: Session): void {
  const { driver, match } = session;
  const badge = byId("state");
  const controls = createControls(driver, refresh);
  for (const [selector, key] of Object.entries(KEYS)) {
    controls.element.querySelector(selector)?.setAttribute("aria-keyshortcuts", key);
  }
  if (!match) byId("transport").append(controls.element);

  function refresh(): void {
    controls.refresh();
    const [textContent, className] = [stateOf(session), session.crash ? "bad" : "warning"];
    if (badge.textContent !== textContent)
      Object.assign(badge, { textContent, title: textContent, className, hidden: !textContent });
  }
  refresh();
  session.onFrame(refresh);
}

function stateOf(session: Session): string {
  const { crash, driver, match, sim } = session;
  if (crash) return `Stopped at tick ${match?.confirmedTick ?? sim.tick}`;
  if (match?.status === "reconnecting") return "Reconnecting…";
  if (match?.status === "ended") {
    const { confirmedTick, agreedTick } = match;
    return `The match ended at tick ${confirmedTick}${agreedTick < confirmedTick ? `, agreed up to ${agreedTick}` : ""}`;
  }
  if (!driver.paused) return "";
  const waiting = describeWaiting(sim.game, session.waitingInput());
  return `Paused at tick ${sim.tick}${waiting && `. Waiting: ${waiting}`}`;
}
