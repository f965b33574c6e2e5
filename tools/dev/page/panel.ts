/** The dev page's controls of a session: pause, fixtures, saves and replays. What cannot be done is said, with what to do instead. */
import type { ReadonlySim, Result } from "../../../src/core/index.ts";
import { whyUnsavable } from "../../../src/core/internal.ts";
import { download, type Session } from "../../../src/pixi/host/index.ts";
import { createControls, describeWaiting } from "../../../src/pixi/host/internal.ts";
import { attemptAs } from "../../../src/values/internal.ts";
import { onSubmit } from "./buttons.ts";
import { byId, notify } from "./notices.ts";
import { claimsIn, saveAsFixture, withReplay } from "./save-run.ts";
import { page } from "./shell.ts";

const QUICK_SLOT = "quick";
const REPORT_SECONDS = 12;
const LOADS = ["quick-load", "open-save"];

const KEYS = { ".pause": "F2", ".step": "F3" };

export function wirePanel(session: Session): void {
  wireTransport(session);
  wireReplays(session);
  const reason = whyUnsavable(session.sim.game);
  if (reason) refuseSaves(reason);
  else wireSaves(session);
  if (session.match && !reason)
    refuse(LOADS, "A match cannot load a save", "Press Play locally first. A save that you make here loads there.");
  for (const part of byId("panel").children) part.removeAttribute("inert");
}

function wireReplays(session: Session): void {
  onSubmit("fixture", () => {
    const name = byId<HTMLInputElement>("name").value.trim() || undefined;
    const proves = claimsIn(byId<HTMLInputElement>("proves").value);
    withReplay(session, (replay) => void saveAsFixture(page.ticktapeShell.connection, { replay, name, proves }));
  });
  byId("download-replay").onclick = () => withReplay(session, (text) => download(fileName(session, "replay"), text));
  byId("download-report").onclick = () =>
    withReplay(session, (text) => download(fileName(session, "report.replay"), text), REPORT_SECONDS);
}

/** The buttons still answer, so that a key or a tap gets the reason too. */
function refuse(ids: readonly string[], title: string, detail: string): void {
  const onclick = (): unknown => notify("save", { tone: "warning", title, detail });
  for (const id of ids) Object.assign(byId(id), { title: detail, ariaDisabled: "true", onclick });
}

function refuseSaves(reason: string): void {
  const detail = [
    `${reason[0].toUpperCase()}${reason.slice(1)}.`,
    "The rest of this page still works: fixtures, replays, restarts and edits. F8 keeps this run.",
    "For saves too, give the external a save and a load.",
  ].join("\n");
  refuse(["quick-save", "download-save", ...LOADS], "This game cannot be saved", detail);
  Object.assign(byId("download-report"), { title: detail, textContent: "Bug report: the whole run" });
}

function wireSaves(session: Session): void {
  const { slots } = session;
  function report(result: Result<void>, done: string, failed: string): void {
    notify(
      "save",
      result.ok ? { tone: "good", title: done } : { tone: "bad", title: failed, detail: result.error.message },
    );
  }
  byId("quick-save").onclick = async () => {
    const { tick } = savedSim(session);
    report(await slots.save(QUICK_SLOT), `Saved tick ${tick}`, "Not saved");
  };
  byId("quick-load").onclick = async () => {
    const listed = await slots.list();
    if (listed.ok && !listed.value.some(({ name }) => name === QUICK_SLOT)) {
      notify("save", { tone: "warning", title: "There is no quick save yet", detail: "Quick save, or F4, makes one." });
    } else report(await slots.load(QUICK_SLOT), "Loaded the quick save", "Not loaded");
  };
  byId("download-save").onclick = () => {
    const name = fileName(session, "save");
    report(
      attemptAs("bad-call", () => download(name, session.save())),
      `Downloading ${name}`,
      "Not saved",
    );
  };

  const picker = byId<HTMLInputElement>("save-file");
  byId("open-save").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) report(session.load(await file.text()), `Loaded ${file.name}`, `${file.name} was not loaded`);
    // Otherwise choosing the same file again would be no change.
    picker.value = "";
  };
}

function savedSim({ sim, match }: Session): ReadonlySim {
  return match?.confirmed ?? sim;
}

function fileName(session: Session, kind: string): string {
  const sim = savedSim(session);
  return `${sim.game.id}-seed-${sim.seed}-tick-${sim.tick}.${kind}.json`;
}

/** Puts pause, step and speed in the header, and says above the picture why the game stands still, whoever stopped it. */
function wireTransport(session: Session): void {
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
