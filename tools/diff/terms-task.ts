/** In a fresh process: matches the later of two versions with the earlier one's account. */
import { type Account, type Agreement, agreeTerms } from "../../src/replay/internal.ts";
import { defineTask } from "../host/processes/task.ts";
import { openSide, type SideRequest } from "./open-side.ts";

export default defineTask(import.meta.url, async (request: SideRequest & { earlier: Account }): Promise<Agreement> => {
  const { game, replay, probes } = await openSide(request);
  return agreeTerms(game, replay, request.earlier, probes);
});
