/** A JavaScript engine in which a bundled game can be replayed. */
import type { Trace } from "../../../src/replay/internal.ts";
import type { Answer } from "../processes/supervise.ts";
import type { Subject } from "../project/subject.ts";

export const ENGINE_NAMES = ["bun", "node", "chromium", "firefox"] as const;

export type EngineName = (typeof ENGINE_NAMES)[number];

export interface Engine {
  readonly name: EngineName;
  /** A plain run, in a realm that has run nothing else. Several may be under way at once. */
  trace(subject: Subject, watch?: number): Promise<Answer<Trace>>;
  close(): Promise<void>;
}

export interface EngineSetup {
  readonly executable: string;
  /** The text of a game module's bundle, which is the same for every engine. */
  readonly bundleOf: (module: string) => Promise<string>;
  readonly timeoutSeconds: number;
}
