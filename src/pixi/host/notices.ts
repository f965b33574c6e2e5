/** Tells the player that the game has stopped, and offers the replay that shows why. */
import type { TicktapeError } from "../../core/index.ts";
import { encodeReplay, type Replay } from "../../replay/index.ts";
import { download } from "./download.ts";

export function downloadCrashReplay(replay: Replay): void {
  download(`${replay.game.id}-crash.replay.json`, encodeReplay(replay));
}

/** Returns the function that takes the notice down. */
export function offerCrashReplay(box: HTMLElement, error: TicktapeError, replay: Replay): () => void {
  const notice = Object.assign(document.createElement("div"), { role: "alert" });
  const title = Object.assign(document.createElement("strong"), { textContent: "The game has stopped" });
  const message = Object.assign(document.createElement("p"), { textContent: error.message });
  const button = Object.assign(document.createElement("button"), { textContent: "Download the replay" });
  button.onclick = ({ detail: clicks }) => {
    if (clicks < 2) downloadCrashReplay(replay);
  };
  // Set through the object model, which a content security policy allows where it refuses a style attribute.
  notice.style.cssText =
    "position:absolute;inset:0;margin:auto;box-sizing:border-box;width:min(90%,30rem);height:fit-content;max-height:100%;overflow:auto;padding:1.25rem;" +
    "border:1px solid #f87171;border-radius:8px;background:#1c1418;color:#fde8e8;font:14px/1.5 system-ui,sans-serif;overflow-wrap:anywhere";
  button.style.cssText =
    "padding:.5rem .9rem;border:0;border-radius:6px;background:#f87171;color:#1c1418;font:inherit;font-weight:600;cursor:pointer";
  notice.append(title, message, button);
  box.append(notice);
  return () => notice.remove();
}
