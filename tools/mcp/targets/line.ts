/** An agent's line to a dev server. Each question is answered in time, or else the line is lost and says why. */

import type { DevAddress } from "../../host/agent/bridge/dev-record.ts";
import type { AgentCommand, AgentToBridge, BridgeToAgent } from "../../host/agent/bridge/messages.ts";
import type { GameEntry } from "../../host/project/project.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";

/** Loading a renderer and its assets takes time that says nothing of a hang. It is added to a page's first answer. */
const LOADING_SECONDS = 15;

/** The DOM's types hide the options that Bun's WebSocket takes. */
const BunWebSocket = WebSocket as unknown as new (url: string, options: Bun.WebSocketOptions) => WebSocket;

/** The page went away by itself, so another page may do what it was asked. */
export class PageGoneError extends UsageError {}

export interface Line {
  readonly lost: AbortSignal;
  /** Takes a page that is open. If there is none, it returns the address at which to open one for this line. */
  attach(): Promise<string | undefined>;
  /** One at a time. */
  ask(command: AgentCommand): Promise<unknown>;
  close(): void;
}

/** Returns nothing if no dev server at that address takes the token. */
export async function openLine(
  { port, token }: DevAddress,
  { module }: GameEntry,
  timeoutSeconds: number,
): Promise<Line | undefined> {
  const origin = `127.0.0.1:${port}`;
  const socket = new BunWebSocket(`ws://${origin}/agent?${new URLSearchParams({ module })}`, {
    headers: { Authorization: `Bearer ${token}` },
  });
  const losing = new AbortController();
  const { signal: lost } = losing;
  let waiting: PromiseWithResolvers<unknown> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isLoading = false;

  function lose(why: string, Loss = UsageError): void {
    losing.abort(new Loss(`${why}; call start to go on`));
    waiting?.reject(lost.reason);
    socket.close();
  }

  async function answerWithin(seconds: number): Promise<unknown> {
    lost.throwIfAborted();
    waiting = Promise.withResolvers();
    const why = `the page did not answer in ${seconds} s: the game may be in an endless loop, or at a breakpoint`;
    timer = setTimeout(lose, seconds * 1000, why);
    return waiting.promise.finally(() => {
      clearTimeout(timer);
      timer = undefined;
    });
  }

  function send(message: AgentToBridge, seconds: number): Promise<unknown> {
    if (!lost.aborted) socket.send(JSON.stringify(message));
    return answerWithin(seconds);
  }

  socket.onopen = () => waiting?.resolve(undefined);
  socket.onclose = () => lose("ticktape dev has stopped");
  socket.onmessage = ({ data }) => {
    const message: BridgeToAgent = JSON.parse(data);
    if (message.type === "lost") lose("the page was closed or reloaded", PageGoneError);
    else if (message.type === "busy") timer?.refresh();
    else if (message.answer.ok) waiting?.resolve(message.answer.value);
    else waiting?.reject(new UsageError(message.answer.error));
  };
  await answerWithin(timeoutSeconds).catch(() => undefined);
  if (lost.aborted) return undefined;

  return {
    lost,
    async attach() {
      const path = await send({ type: "attach" }, timeoutSeconds + LOADING_SECONDS);
      isLoading = path !== undefined;
      return isLoading ? `http://${origin}${path}` : undefined;
    },
    ask(command) {
      const seconds = timeoutSeconds + (isLoading ? LOADING_SECONDS : 0);
      isLoading = false;
      return send({ type: "ask", command }, seconds);
    },
    close: () => lose("the page was let go"),
  };
}
