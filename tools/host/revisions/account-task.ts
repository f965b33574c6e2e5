/** In a fresh process: what the earlier of two versions makes of a replay. */
import { type Account, accountOf } from "../../../src/replay/internal.ts";
import { defineTask } from "../runner/task.ts";
import { openSide, type SideRequest } from "./open-side.ts";

export default defineTask(import.meta.url, async (request: SideRequest, subject): Promise<Account> => {
  const { game, replay } = await openSide(request, subject);
  return accountOf(game, replay);
});
