/** The default target. It has no picture, so for the pointer and for a capture it lends its run to a hidden page of its own. */
import { messageOf } from "../../../src/values/internal.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import type { HeadlessGame } from "./headless-game.ts";
import type { Target } from "./target.ts";

export function headlessTarget(game: HeadlessGame, openPage: () => Promise<Target>): Target {
  let page: Target | undefined;

  async function closePage(): Promise<void> {
    const closing = page;
    page = undefined;
    await closing?.close();
  }

  async function inPage<T>(work: (page: Target) => Promise<T>): Promise<T> {
    const { text } = await game.call({ type: "replay" });
    await page?.call({ type: "status" }).catch(closePage);
    page ??= await openPage().catch((error) => {
      throw new UsageError(`this tool needs the game in a page: ${messageOf(error)}`);
    });
    const { divergedAt } = await page.call({ type: "start", replay: text });
    if (divergedAt === undefined) return work(page);
    throw new UsageError(
      `in the page the run differs from tick ${divergedAt}; call start if the code has changed, and check if not`,
    );
  }

  return {
    kind: "headless",
    call: (request) => game.call(request),
    capture: () => inPage((lent) => lent.capture()),
    point: (path, ticksPerPoint) =>
      inPage(async (lent) => {
        // A gesture that crashed the game is part of the run too.
        const [gesture] = await Promise.allSettled([lent.point(path, ticksPerPoint)]);
        await game.call({ type: "start", replay: (await lent.call({ type: "replay" })).text });
        if (gesture.status === "rejected") throw gesture.reason;
      }),
    async close() {
      await Promise.all([game.close(), closePage()]);
    },
  };
}
