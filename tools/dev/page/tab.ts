/** A page as the bridge knows it: one tab through all the reloads that edits cause, which answers every command. */
import { messageOf } from "../../../src/values/internal.ts";
import type { PageToBridge } from "../../host/agent/bridge/messages.ts";

/** Holds the tab's id only for the length of a reload, so that a copy of the tab does not share it. */
const TAB_KEY = "ticktape-tab";

/** A page that is opened over the network by plain HTTP has no `crypto.randomUUID`. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** `parameter` is the part of the address that names the tab, in a page that was opened for an agent. */
export function takeTabId(parameter: string): string {
  const id = sessionStorage.getItem(TAB_KEY) || new URLSearchParams(location.search).get(parameter) || randomId();
  sessionStorage.removeItem(TAB_KEY);
  return id;
}

export function passOnTabId(id: string): void {
  sessionStorage.setItem(TAB_KEY, id);
}

export async function answerOf(work: () => unknown): Promise<PageToBridge> {
  try {
    return { type: "answer", answer: { ok: true, value: await work() } };
  } catch (error) {
    return { type: "answer", answer: { ok: false, error: messageOf(error) } };
  }
}
