/** In a fresh process: matches the later of two versions with the earlier one's account. */
import { type Account, type Agreement, agreeTerms } from "../../../src/replay/internal.ts";
import { defineTask } from "../runner/task.ts";
import { openSide, type SideRequest } from "./open-side.ts";

export default defineTask(
  import.meta.url,
  async (request: SideRequest & { earlier: Account }, subject): Promise<Agreement> => {
    const { game, replay } = await openSide(request, subject);
    return agreeTerms(game, replay, request.earlier);
  },
);
