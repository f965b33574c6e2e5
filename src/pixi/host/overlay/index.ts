/** The development overlay. Nothing else imports it, so a build that leaves it out never measures a frame rate. */
import type { FrameDriver, Game, Sim } from "../../../core/index.ts";
import type { Match } from "../../../net/index.ts";
import { attempt, messageOf } from "../../../values/internal.ts";
import { isForPage } from "../input/keyboard.ts";
import { createControls } from "./controls.ts";
import { STYLES } from "./styles.ts";
import { describeWaiting } from "./waiting-input.ts";

const REFRESH_MS = 100;
const FPS_WINDOW_MS = 1000;
const SHOWN_EVENTS = 8;
const SHOWN_CHARACTERS = 200;

type Row = readonly [label: string | number, value: unknown];

/** What the overlay needs of a game on a page. The session that `mount` returns has it all. */
interface OverlaidGame<G extends Game> {
  readonly sim: Sim<G>;
  readonly driver: FrameDriver;
  readonly match?: Match<G> | undefined;
  readonly crash: Error | undefined;
  readonly picture: { readonly box: HTMLElement; readonly signal: AbortSignal };
  waitingInput?(): string[];
  onFrame(listener: () => void): () => void;
}

/** Lays it over the game, or docks it in `element`. The backquote key hides and shows it. Returns the function that removes it. */
export function showOverlay<G extends Game>(session: OverlaidGame<G>, element?: HTMLElement): () => void {
  const { sim, driver, picture, match } = session;
  const host = Object.assign(document.createElement("div"), { className: "ticktape-overlay" });
  const panel = Object.assign(document.createElement("section"), { ariaLabel: "Development overlay" });
  const [run, diagnostics, journal] = ["run", "diagnostics", "journal"].map((className) =>
    Object.assign(document.createElement("dl"), { className }),
  );
  const controls = createControls(driver, refresh);
  controls.element.part.add("controls");
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  panel.append(...(match ? [] : [controls.element]), run, diagnostics, journal);
  root.append(panel);
  host.classList.toggle("docked", element !== undefined);
  (element ?? picture.box).append(host);

  const frameTimes: number[] = [];
  let refreshedAt = 0;

  function refresh(): void {
    if (panel.hidden) return;
    refreshedAt = performance.now();
    const span = (frameTimes.at(-1) ?? 0) - (frameTimes[0] ?? 0);
    const waiting = driver.paused ? describeWaiting(sim.game, session.waitingInput?.() ?? []) : "";
    controls.refresh();
    fill(run, [
      ["fps", span > 0 ? Math.round(((frameTimes.length - 1) * 1000) / span) : "–"],
      ["tick", sim.tick],
      ["hash", sim.hash()],
      ...(waiting ? [["waiting", waiting] as const] : []),
      ...(match ? matchRows(match) : []),
      ...(session.crash ? [["stopped", session.crash.message] as const] : []),
      ...(sim.outcome ? [["outcome", sim.outcome.result] as const] : []),
    ]);
    const read = attempt(() => sim.diagnostics());
    fill(diagnostics, read.ok ? Object.entries(read.value) : [["diagnostics", messageOf(read.error)]]);
    const events = sim.events().slice(-SHOWN_EVENTS).reverse();
    fill(
      journal,
      events.map(({ tick, type, payload }) => [tick, payload === null ? type : `${type} ${JSON.stringify(payload)}`]),
    );
  }
  refresh();

  const stopFrames = session.onFrame(() => {
    const now = performance.now();
    frameTimes.push(now);
    while (frameTimes.length > 2 && now - frameTimes[0] > FPS_WINDOW_MS) frameTimes.shift();
    if (now - refreshedAt >= REFRESH_MS) refresh();
  });

  function onKey(event: KeyboardEvent): void {
    if (event.code !== "Backquote" || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isForPage(event)) return;
    panel.hidden = !panel.hidden;
    refresh();
  }
  function remove(): void {
    stopFrames();
    window.removeEventListener("keydown", onKey);
    picture.signal.removeEventListener("abort", remove);
    host.remove();
  }
  window.addEventListener("keydown", onKey);
  picture.signal.addEventListener("abort", remove);
  return remove;
}

function matchRows<G extends Game>(match: Match<G>): Row[] {
  const { player, seats, status, confirmedTick, roundTripMs, rollbacks, rolledBackTicks, desync } = match;
  return [
    ["confirmed", confirmedTick],
    ["seat", `${player ?? "spectator"}, ${seats.filter(Boolean).length} of ${seats.length} taken`],
    ["round trip", status === "playing" ? `${Math.round(roundTripMs)} ms` : status],
    ["rollbacks", rollbacks === 0 ? 0 : `${rollbacks}, of ${(rolledBackTicks / rollbacks).toFixed(1)} ticks each`],
    ...(desync ? [["desync", desync.message] as const] : []),
  ];
}

/** Writes only text, and only what has changed, so that a hash can be selected and copied. */
function fill(list: HTMLElement, rows: readonly Row[]): void {
  const cells = rows.flat().map((cell) => String(cell).slice(0, SHOWN_CHARACTERS));
  while (list.children.length > cells.length) list.lastElementChild?.remove();
  for (const [i, text] of cells.entries()) {
    const cell = list.children[i] ?? list.appendChild(document.createElement(i % 2 === 0 ? "dt" : "dd"));
    if (cell.textContent !== text) Object.assign(cell, { textContent: text, title: text });
  }
}
