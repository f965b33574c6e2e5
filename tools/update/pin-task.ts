/** In a fresh process: verifies a save, and gives the text of the pin that would accept how it loads. */
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";
import { pinText } from "../verify/save-pin.ts";
import type { SaveRequest } from "../verify/save-task.ts";
import { judgeSave } from "../verify/verify-save.ts";

export default defineTask(import.meta.url, async ({ file, module, save }: SaveRequest) => {
  const { result, pin } = judgeSave(file, await loadGame(module), save, [HEARTBEAT]);
  // Once what was lost in play is pinned, an entity that setup gains cannot pass for that.
  const hasLostSome = result.ok && !result.isPinned && pin?.without.length;
  const isWanted = result.status === "changed" || hasLostSome;
  return { result, text: pin && isWanted ? pinText(save, pin) : undefined };
});
