/** Tells the player that the game has stopped, been cut off or desynced, and offers the replay that shows why. */
import type { TicktapeError } from "../../core/index.ts";
import type { Desync } from "../../net/index.ts";
import { encodeReplay, type Replay } from "../../replay/index.ts";
import { download } from "./download.ts";

const DOWNLOAD = "Download the replay";
const IN_THE_MIDDLE =
  "inset:0;margin:auto;width:min(90%,30rem);max-height:100%;padding:1.25rem;gap:.9rem;border-radius:8px;font-size:14px";
/** For a game that goes on behind it. */
const AT_THE_FOOT = "inset:auto 0 0;max-height:25%;padding:.4rem .6rem;gap:.2rem .6rem;font-size:12px;opacity:.92";

/** `kind` is what the file's name says of it. */
export function downloadReplay(replay: Replay, kind: "crash" | "match" | `desync-${string}`): void {
  download(`${replay.game.id}-${kind}.replay.json`, encodeReplay(replay));
}

export function downloadDesyncReplay(replay: Replay, player: number | null): void {
  downloadReplay(replay, `desync-${player === null ? "spectator" : `player-${player}`}`);
}

export function cutOffHeading({ code }: TicktapeError): string {
  return code === "relay-stopped" ? "The relay has stopped" : "The match has been cut off";
}

export function desyncHeading({ strayed, players }: Desync, player: number | null): string {
  if (players.length === 0 || strayed.some((seat) => seat === player)) return "This game strayed from the others";
  return strayed.length > 0 ? "Another player's game strayed" : "The players no longer see the same game";
}

/** The message has a next step of its own only if it lacks the system or the field. */
export function desyncText({ message, system, differences, events }: Desync): string {
  const isWhole = system !== null && (differences.length > 0 || events !== undefined);
  return isWhole ? `${message}; to find the line, run ticktape audit on the replay` : message;
}

/** Each of these returns the function that takes its notice down. */
export function offerCrashReplay(box: HTMLElement, error: TicktapeError, replay: Replay): () => void {
  const choices = { [DOWNLOAD]: () => downloadReplay(replay, "crash") };
  return showNotice(box, IN_THE_MIDDLE, "The game has stopped", error.message, choices);
}

export function offerMatchReplay(box: HTMLElement, error: TicktapeError, replay: Replay): () => void {
  const choices = { [DOWNLOAD]: () => downloadReplay(replay, "match") };
  const text =
    error.code === "relay-stopped" ? "The match cannot go on. Join a new one when the relay is back." : error.message;
  return showNotice(box, IN_THE_MIDDLE, cutOffHeading(error), text, choices);
}

export function offerDesyncReplay(box: HTMLElement, desync: Desync, player: number | null, replay: Replay): () => void {
  const close = showNotice(box, AT_THE_FOOT, desyncHeading(desync, player), desyncText(desync), {
    [DOWNLOAD]: () => downloadDesyncReplay(replay, player),
    Close: () => close(),
  });
  return close;
}

function showNotice(
  box: HTMLElement,
  place: string,
  heading: string,
  text: string,
  choices: Record<string, () => void>,
): () => void {
  const notice = Object.assign(document.createElement("div"), { role: "alert" });
  const title = Object.assign(document.createElement("strong"), { textContent: heading });
  const message = Object.assign(document.createElement("p"), { textContent: text });
  // Set through the object model, which a content security policy allows where it refuses a style attribute.
  notice.style.cssText =
    "position:absolute;display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;box-sizing:border-box;height:fit-content;overflow:auto;" +
    `border:1px solid #f87171;background:#1c1418;color:#fde8e8;font:1em/1.5 system-ui,sans-serif;overflow-wrap:anywhere;${place}`;
  message.style.cssText = "width:100%;margin:0";
  const buttons = Object.entries(choices).map(([textContent, choose]) => {
    const button = Object.assign(document.createElement("button"), { textContent });
    button.onclick = ({ detail: clicks }) => {
      if (clicks < 2) choose();
    };
    // With the focus, it would take Space and Enter from a match that goes on.
    button.onmousedown = (event) => event.preventDefault();
    button.style.cssText =
      "padding:.25em .9em;border:0;border-radius:6px;background:#f87171;color:#1c1418;font:inherit;font-weight:600;cursor:pointer";
    return button;
  });
  const row = document.createElement("div");
  row.style.cssText = "display:flex;flex-wrap:wrap;gap:.5rem";
  row.append(...buttons);
  // Where there is little room, it is the text that is scrolled to.
  notice.append(title, ...(place === AT_THE_FOOT ? [row, message] : [message, row]));
  box.append(notice);
  return () => notice.remove();
}
