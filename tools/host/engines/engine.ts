/** A JavaScript engine in which a bundled game can be replayed. */
import type { Trace } from "../../../src/replay/internal.ts";
import type { Answer } from "../processes/supervise.ts";
import type { Subject } from "../project/subject.ts";

export const ENGINE_NAMES = ["bun", "node", "chromium", "firefox", "webkit"] as const;

export type EngineName = (typeof ENGINE_NAMES)[number];

export interface Engine {
  readonly name: EngineName;
  /** A plain run, in a realm that has run nothing else. Several may be under way at once. */
  trace(subject: Subject, watch?: number): Promise<Answer<Trace>>;
  close(): Promise<void>;
}

/** A page in a browser of its own, whichever protocol drives it. */
export interface Tab {
  /** Calls `runInWorker` in the page. Rejects if the page crashes. */
  run(host: string, bundle: string, request: string): Promise<string>;
  /** Ends the browser too, even if the page hangs. */
  close(): Promise<void>;
}

export interface EngineSetup {
  /** The text of a game module's bundle, which is the same for every engine. */
  readonly bundleOf: (module: string) => Promise<string>;
  readonly timeoutSeconds: number;
}
