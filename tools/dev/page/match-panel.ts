/** The controls of a dev match. They work from before it begins to after it ends, and act on both windows. */
import { desyncHeading, desyncText, downloadDesyncReplay } from "../../../src/pixi/host/internal.ts";
import type { Desync, Match } from "../../../src/pixi/host/net/index.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { desyncLines } from "./desync-lines.ts";
import { addressOf, openWindow, type Place } from "./match-address.ts";
import type { Table } from "./messages.ts";
import { byId, dismiss, notify } from "./notices.ts";
import { page } from "./shell.ts";
import { forgetSeats } from "./take-seat.ts";

const SLIDERS = ["delayMs", "jitterMs"] as const;

function change(changes: Partial<Table>): void {
  page.ticktapeShell.connection.tell({ type: "change-table", changes });
}

export function askForNewMatch(): void {
  byId("new-match").click();
}

/** Settles with the round that this page is to play. It reloads the page for a later one. */
export function wireMatchPanel(place: Place, notes: readonly string[]): Promise<number> {
  const { promise: firstRound, resolve } = Promise.withResolvers<number>();
  let known: Table | undefined;
  let dragged: HTMLElement | undefined;

  const other = 1 - place.player;
  const link = byId<HTMLAnchorElement>("other-window");
  link.href = addressOf({ ...place, player: other });
  link.textContent = `Open player ${other}'s window`;
  byId("awaited").textContent = `Waiting for player ${other}`;
  byId("match-notes").textContent = notes.join(" ");
  showPlayer(place.player);

  for (const name of SLIDERS) {
    const slider = byId<HTMLInputElement>(name);
    slider.oninput = () => change({ [name]: slider.valueAsNumber });
    slider.onpointerdown = () => {
      dragged = slider;
    };
    slider.onpointerup = slider.onpointercancel = () => {
      dragged = undefined;
      // With the focus, it would take the arrow keys from the game.
      slider.blur();
    };
  }

  function playLocally(): void {
    forgetSeats(place.id);
    // A window that the user opened by hand may stay open.
    if (place.player > 0) window.close();
    location.replace(addressOf());
  }
  byId("new-match").onclick = () => change({ round: (known?.round ?? 0) + 1 });
  byId("play-locally").onclick = () => {
    change({ isClosed: true });
    playLocally();
  };

  page.ticktapeShell.followTable((table) => {
    if (table.isClosed) return playLocally();
    // A server that has been started again has forgotten the table. A reload would lose a run that is not saved yet.
    if (known && table.round < known.round) return change(known);
    if (known && table.round > known.round) return page.ticktapeShell.reload();
    known = table;
    for (const name of SLIDERS) {
      const slider = byId<HTMLInputElement>(name);
      // What comes back is a moment old, and would pull it from under the pointer.
      if (slider !== dragged) slider.valueAsNumber = table[name];
      byId(`${name}-value`).textContent = `${table[name]} ms`;
    }
    byId("match").inert = false;
    resolve(table.round);
  });
  return firstRound;
}

function showPlayer(player: number): void {
  byId("seat").textContent = `Player ${player}`;
  document.title = document.title.replace(/^(Player \d · )?/, `Player ${player} · `);
}

/** Beside the game, which goes on. */
export function showDesync(desync: Desync, replay: Replay, player: number | null): void {
  byId("desync-title").textContent = desyncHeading(desync, player);
  const text = document.createTextNode(desyncText(desync));
  byId("desync-text").replaceChildren(text);
  void desyncLines(desync).then((lines) => {
    if (lines) text.data = `${desync.message}. ${lines}`;
  });
  byId("desync-replay").onclick = () => downloadDesyncReplay(replay, player);
  byId("desync").hidden = false;
}

/** Returns the function that keeps the page up to date with the line, and with who is there. */
export function followMatch(match: Match, { id }: Place): () => void {
  const player = match.player as number;
  const other = 1 - player;
  showPlayer(player);
  let wasAway = false;
  const figures = byId("match-figures");
  return () => {
    const text = `Round trip: ${Math.round(match.roundTripMs)} ms · Rollbacks: ${match.rollbacks}`;
    if (figures.textContent !== text) figures.textContent = text;
    const isAway = match.status === "playing" && !match.confirmed.outcome && !match.seats[other];
    if (isAway === wasAway) return;
    wasAway = isAway;
    if (!isAway) return dismiss("seat");
    notify("seat", {
      tone: "warning",
      title: `Player ${other} is away`,
      detail: "The match goes on, with that player's controls let go.",
      choice: { label: `Open player ${other}'s window`, choose: () => openWindow(addressOf({ id, player: other })) },
    });
  };
}
