/** Tells the player that the game has stopped or desynced, and offers the replay that shows why. */
import type { TicktapeError } from "../../core/index.ts";
import type { Desync } from "../../net/index.ts";
import { encodeReplay, type Replay } from "../../replay/index.ts";
import { download } from "./download.ts";

const DOWNLOAD = "Download the replay";

export function downloadCrashReplay(replay: Replay): void {
  download(`${replay.game.id}-crash.replay.json`, encodeReplay(replay));
}

/** Returns the function that takes the notice down. */
export function offerCrashReplay(box: HTMLElement, error: TicktapeError, replay: Replay): () => void {
  return showNotice(box, "The game has stopped", error.message, { [DOWNLOAD]: () => downloadCrashReplay(replay) });
}

/** The match goes on, so this one can be closed. */
export function offerDesyncReplay(box: HTMLElement, desync: Desync, player: number | null, replay: Replay): () => void {
  const name = `${replay.game.id}-desync-${player === null ? "spectator" : `player-${player}`}.replay.json`;
  const close = showNotice(box, "The players no longer see the same game", desync.message, {
    [DOWNLOAD]: () => download(name, encodeReplay(replay)),
    Close: () => close(),
  });
  return close;
}

function showNotice(box: HTMLElement, heading: string, text: string, choices: Record<string, () => void>): () => void {
  const notice = Object.assign(document.createElement("div"), { role: "alert" });
  const title = Object.assign(document.createElement("strong"), { textContent: heading });
  const message = Object.assign(document.createElement("p"), { textContent: text });
  // Set through the object model, which a content security policy allows where it refuses a style attribute.
  notice.style.cssText =
    "position:absolute;inset:0;margin:auto;box-sizing:border-box;width:min(90%,30rem);height:fit-content;max-height:100%;overflow:auto;padding:1.25rem;" +
    "border:1px solid #f87171;border-radius:8px;background:#1c1418;color:#fde8e8;font:14px/1.5 system-ui,sans-serif;overflow-wrap:anywhere";
  const buttons = Object.entries(choices).map(([textContent, choose]) => {
    const button = Object.assign(document.createElement("button"), { textContent });
    button.onclick = ({ detail: clicks }) => {
      if (clicks < 2) choose();
    };
    // With the focus, it would take Space and Enter from a match that goes on.
    button.onmousedown = (event) => event.preventDefault();
    button.style.cssText =
      "padding:.5rem .9rem;border:0;border-radius:6px;background:#f87171;color:#1c1418;font:inherit;font-weight:600;cursor:pointer";
    return button;
  });
  const row = document.createElement("div");
  row.style.cssText = "display:flex;flex-wrap:wrap;gap:.5rem";
  row.append(...buttons);
  notice.append(title, message, row);
  box.append(notice);
  return () => notice.remove();
}
