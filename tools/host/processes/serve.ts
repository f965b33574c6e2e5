/** The life of a game's process. It does one task at a time for its parent, and an error that escapes the game ends it. */
import { messageOf, TicktapeError } from "../../../src/core/internal.ts";
import { stackOfBug } from "../terminal/refusal.ts";
import { messageWithPlace } from "../terminal/stack.ts";
import { beat } from "./heartbeat.ts";
import type { Message, Task } from "./task.ts";

export function serveTasks(taskAt: (url: string) => Promise<Task<unknown, unknown>>): void {
  // Taken now, as the game may replace them.
  const send: (message: Message) => void = (process.send as NonNullable<typeof process.send>).bind(process);
  const { setTimeout } = globalThis;
  const nextTurn = (): Promise<void> => new Promise((done) => setTimeout(done));

  function escaped(error: unknown): void {
    send({ reason: `left an error uncaught (${messageOf(error)})`, stack: (error as Error | undefined)?.stack });
  }
  process.on("uncaughtException", escaped).on("unhandledRejection", escaped);
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ url, request }: { url: string; request: unknown }) => {
    try {
      const task = await taskAt(url);
      beat();
      const value = await task.run(request);
      beat();
      // The callbacks that the game has queued run first, so that an error in one comes ahead of the answer.
      await nextTurn();
      send({ value });
    } catch (error) {
      const isFromGame = error instanceof TicktapeError && error.cause !== undefined;
      send({ error: isFromGame ? messageWithPlace(error) : messageOf(error), stack: stackOfBug(error) });
    }
  });
}
