/** In a fresh process: verifies a save, and gives the text of the pin that would accept how it loads. */
import { defineTask } from "../host/runner/task.ts";
import { pinText } from "../host/verify/save-pin.ts";
import { judgeSave, type SaveRequest } from "../host/verify/verify-save.ts";

export default defineTask(import.meta.url, async ({ file, save }: SaveRequest, { load }) => {
  const { result, pin } = judgeSave(file, await load(), save);
  // Once what was lost in play is pinned, an entity that setup gains cannot pass for that.
  const hasLostSome = result.ok && !result.isPinned && pin?.without.length;
  const isWanted = result.status === "changed" || hasLostSome;
  return { result, text: pin && isWanted ? pinText(save, pin) : undefined };
});
