/** Work that runs a user's code. A task takes and returns plain data. Its module exports it, and the game's process loads that. */
import type { Game } from "../../../src/core/index.ts";
import { beat, beginItem, withHeartbeat } from "./heartbeat.ts";

/** The game that a task is about. */
export interface Subject {
  /** An absolute path. */
  readonly module: string;
}

/** A task's subject, where the task runs. */
export interface LoadableSubject extends Subject {
  /** Imports the game, with the heartbeat attached. */
  load(): Promise<Game>;
}

export interface Task<Request, Reply> {
  /** Its module's, with a `#name` if that has several. */
  readonly url: string;
  run(request: Request, subject: LoadableSubject): Reply | Promise<Reply>;
  /** About how many ticks it plays, if that is known. It only tunes the engine. */
  ticksOf?(request: Request): number;
}

/** Give it `import.meta.url`. */
export function defineTask<Request, Reply>(
  url: string,
  run: Task<Request, Reply>["run"],
  ticksOf?: (request: Request) => number,
): Task<Request, Reply> {
  return { url, run, ticksOf };
}

/** What the runner sends. */
export interface Job extends Subject {
  readonly url: string;
  readonly request: unknown;
  /** Set if the game is a page: where its process calls for each tick. */
  readonly pageUrl?: string;
}

/** Runs a task where the game is, in any engine. */
export async function doTask(
  task: Task<unknown, unknown>,
  { module, request }: Job,
  load: (module: string) => Promise<Game>,
): Promise<unknown> {
  beginItem();
  beat();
  const value = await task.run(request, { module, load: async () => withHeartbeat(await load(module)) });
  beat();
  return value;
}

/** What comes back. */
export type Report =
  | { readonly value: unknown }
  /** The task threw. There is a stack unless it was bad input. */
  | { readonly error: string; readonly stack?: string }
  /** The game stopped its realm. */
  | { readonly reason: string; readonly stack?: string; readonly isHang?: true };

/** A place where game code runs apart from the tool: a process, or a browser's worker. Disposing of it ends it at once. */
export interface Realm extends Disposable {
  /** One job at a time. It need not settle if the game hangs. */
  run(job: Job): Promise<Report>;
  /** The bytes of the latest beat. It answers after the realm has ended too. */
  lastBeat(): Uint8Array;
}

export interface RealmOptions {
  /** Drops what the game logs. Otherwise it goes to standard error. */
  readonly quiet?: boolean;
  /** Spends memory to save time, for work that makes and drops many sims. */
  readonly roomyHeap?: boolean;
  /** What the task's `ticksOf` gave. */
  readonly ticks?: number;
  /** Sets the engine up for work that is timed or sampled. */
  readonly isProfiled?: boolean;
  /** Where Bun's inspector listens. */
  readonly inspectorUrl?: string;
  readonly page?: PageConditions;
  /** Ends the realm. */
  readonly signal?: AbortSignal;
}

/** A way to run tasks in one engine. */
export interface BackEnd {
  /** A realm that has run nothing else, for jobs like this one. */
  open(job: Job, options: RealmOptions): Realm | Promise<Realm>;
}

export function isPage(module: string): boolean {
  return /\.html?$/i.test(module);
}

/** How a page is replayed. */
export interface PageConditions {
  /** Default: Chromium if there is one, and else Firefox. */
  readonly browser?: "chromium" | "firefox";
  /** Holds each of its files back for a while, so that they arrive in another order. */
  readonly hasSlowAssets?: boolean;
}

/** The browsers in which pages run, for the tasks of any realm. */
export interface PageBackEnd {
  link(conditions?: PageConditions): PageLink;
  close(): Promise<void>;
}

/** One realm's tabs. Disposing of it closes them. */
export interface PageLink extends Disposable {
  readonly url: string;
  /** Settles if a page or its browser is lost. */
  readonly stopped: Promise<Report>;
}

/** The command line sets this, as the back end is built on the runner. It gives the same one each time. */
export const pages: { open?: () => Promise<PageBackEnd> } = {};
