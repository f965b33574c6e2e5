/** Gives a session on the user's page F8, the overlay and its run from before an edit. Importing it does nothing. */
import type { Session } from "../../../src/pixi/host/index.ts";
import { APP_NEW_RULES, APP_STYLES, APP_TAB } from "../../dev/page/app-paths.ts";
import { desyncLines } from "../../dev/page/desync-lines.ts";
import { notify, showNoticesIn } from "../../dev/page/notices.ts";
import { reloadAfter, takeTabId } from "../../dev/page/tab.ts";
import { GameLink } from "./game-link.ts";
import { showDefaultOverlay } from "./overlay.ts";

interface HotContext {
  on(event: `vite:${string}` | typeof APP_NEW_RULES, listener: () => unknown): void;
}

/** A framework makes its components again a little after Vite has swapped their code. */
const REMOUNT_MS = 1000;

/** By game id. The game whose session is newest is last. */
const links = new Map<string, GameLink>();
let tab: string | undefined;
let reloading: Promise<boolean> | undefined;

export function attach<S>(made: S): S {
  const session = made as Session;
  tab ??= preparePage();
  const { id } = session.sim.game;
  const link = links.get(id) ?? new GameLink(id, tab, reload);
  links.delete(id);
  links.set(id, link);
  if (!session.match && new URLSearchParams(location.search).has(APP_TAB)) session.driver.pause();
  showDefaultOverlay(session);
  link.add(session);
  if (session.match) followDesyncs(session);
  return made;
}

/** The session's own notice has the rest. */
function followDesyncs(session: Session): void {
  let known: object | undefined;
  session.onFrame(async () => {
    const desync = session.match?.desync;
    if (!desync || desync === known) return;
    known = desync;
    const lines = await desyncLines(desync);
    if (lines)
      notify("desync", { tone: "bad", title: "The line behind the desync", detail: `${desync.message}.\n${lines}` });
  });
}

function everyLink(work: (link: GameLink) => unknown): Promise<unknown> {
  return Promise.all([...links.values()].map(work));
}

/** Returns the tab's id. */
function preparePage(): string {
  createTray();
  window.addEventListener("keydown", onKey, { capture: true });
  followVite();
  return takeTabId(APP_TAB);
}

function createTray(): void {
  const host = Object.assign(document.createElement("div"), { className: "ticktape-notices" });
  host.style.cssText =
    "position:fixed;inset:auto 0 0;z-index:2147483647;color:var(--text);font:14px/1.45 system-ui,sans-serif;text-align:left";
  showNoticesIn(host).prepend(Object.assign(document.createElement("link"), { rel: "stylesheet", href: APP_STYLES }));
  // A click on a notice is no input for a game that listens on the whole page.
  host.dataset.ui = "";
  // The page may well replace all that is in its body.
  document.documentElement.append(host);
}

function onKey(event: KeyboardEvent): void {
  if (event.key !== "F8" || event.repeat || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = [...links.values()].findLast(({ session }) => session);
  if (!link) return;
  event.preventDefault();
  link.saveFixture();
}

function followVite(): void {
  // Vite looks for these very words.
  const hot = (import.meta as unknown as { readonly hot?: HotContext }).hot;
  let forgetting: ReturnType<typeof setTimeout> | undefined;
  let isLeaving = false;
  // Seats that were kept for the old code would shut the new code out of the room.
  hot?.on(APP_NEW_RULES, () => everyLink((link) => link.leaveMatches()));
  // Vite waits for each of these listeners.
  hot?.on("vite:beforeFullReload", reload);
  hot?.on("vite:beforeUpdate", () => {
    clearTimeout(forgetting);
    return everyLink((link) => link.noteRun());
  });
  hot?.on("vite:afterUpdate", () => {
    forgetting = setTimeout(() => everyLink((link) => link.forgetRun()), REMOUNT_MS);
  });
  // Vite reloads the page when its server is back. A reload by hand ends the line too, and starts a new run.
  window.addEventListener("beforeunload", () => {
    isLeaving = true;
  });
  hot?.on("vite:ws:disconnect", () => isLeaving || everyLink((link) => link.putAside()));
}

async function reload(): Promise<void> {
  const leave = (link: GameLink): Promise<void> => link.leave();
  reloading ??= reloadAfter(everyLink(leave), tab as string);
  // Vite would reload as soon as this settled.
  if (!(await reloading)) await new Promise(() => {});
}
