/** In a fresh process: verifies a save, and gives the text of the pin that would accept how it loads. */
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";
import { pinText } from "../verify/save-pin.ts";
import type { SaveRequest } from "../verify/save-task.ts";
import { judgeSave } from "../verify/verify-save.ts";

export default defineTask(import.meta.url, async ({ file, module, save }: SaveRequest) => {
  const { result, pin } = judgeSave(file, await loadGame(module), save, [HEARTBEAT]);
  return { result, text: pin && result.status === "changed" ? pinText(save, pin) : undefined };
});
