/** A page as the bridge knows it: one tab through all the reloads that edits cause. */
import { showError } from "./notices.ts";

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

/** Reloads as the same tab, once `leaving` has put the runs aside. Returns whether it does. */
export async function reloadAfter(leaving: Promise<unknown>, id: string): Promise<boolean> {
  try {
    await leaving;
    sessionStorage.setItem(TAB_KEY, id);
    location.reload();
    return true;
  } catch (error) {
    showError("error", "The run could not be put aside, so the page stays on the old code", error);
    return false;
  }
}
