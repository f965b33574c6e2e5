/** In a fresh process: what the earlier of two versions makes of a replay. */
import { type Account, accountOf } from "../../src/replay/internal.ts";
import { defineTask } from "../host/processes/task.ts";
import { openSide, type SideRequest } from "./open-side.ts";

export default defineTask(import.meta.url, async (request: SideRequest): Promise<Account> => {
  const { game, replay, probes } = await openSide(request);
  return accountOf(game, replay, probes);
});
