/**
 * In a game's process: calls the command, and waits. A tick is synchronous and a page is not, so a worker makes the request
 * while this thread sleeps. Everything above can then step a page as it steps any game.
 */
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { UsageError } from "../terminal/usage-error.ts";
import type { CallName, CallReply, PageCalls } from "./page-calls.ts";

const WAKE_MS = 200;

const RELAY = `
  const { workerData: { port, flag } } = require("node:worker_threads");
  port.on("message", async ({ url, body }) => {
    const reply = await fetch(url, { method: "POST", body, timeout: false }).then(
      (response) => response.text(),
      (error) => JSON.stringify({ refusal: "the command that holds the browser does not answer: " + error.message }),
    );
    port.postMessage(reply);
    Atomics.store(flag, 0, 1);
    Atomics.notify(flag, 0);
  });`;

/** `whileWaiting` is called a few times a second. */
export type BlockingCall = <Name extends CallName>(
  name: Name,
  argument: Parameters<PageCalls[Name]>[0],
  whileWaiting?: () => void,
) => ReturnType<PageCalls[Name]>;

export async function openBlockingCalls(url: string): Promise<BlockingCall> {
  const { port1, port2 } = new MessageChannel();
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(RELAY, { eval: true, workerData: { port: port2, flag }, transferList: [port2] });
  await new Promise((resolve, reject) => worker.once("online", resolve).once("error", reject));
  return (name, argument, whileWaiting) => {
    flag[0] = 0;
    port1.postMessage({ url: `${url}/${name}`, body: JSON.stringify(argument) });
    while (Atomics.wait(flag, 0, 0, WAKE_MS) === "timed-out") whileWaiting?.();
    const reply: CallReply = JSON.parse(receiveMessageOnPort(port1)?.message);
    if ("refusal" in reply) throw new UsageError(reply.refusal);
    return reply.value as never;
  };
}
