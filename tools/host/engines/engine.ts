/** A JavaScript engine in which a task runs on a bundled game. */
import type { BackEnd } from "../runner/task.ts";

export const ENGINE_NAMES = ["bun", "node", "chromium", "firefox", "webkit"] as const;

export type EngineName = (typeof ENGINE_NAMES)[number];

/** A back end for the runner. Its tasks use nothing of Node's or Bun's, and take and return JSON. */
export interface Engine extends BackEnd {
  readonly name: EngineName;
  close(): Promise<void>;
}

/** A page in a browser of its own, whichever protocol drives it. */
export interface Tab {
  /** Calls `runInWorker` in the page. Rejects if the page crashes. */
  run(host: string, bundle: string, job: string): Promise<string>;
  /** Ends the browser too, even if the page hangs. */
  close(): Promise<void>;
}

/** Is told the bytes of a page's latest beat. */
export type OnBeat = (bytes: number[]) => void;
