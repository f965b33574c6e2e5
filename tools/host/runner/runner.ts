/**
 * The one way to run a user's code. It runs apart from the tool, so a hang or an exit is an answer with a tick and a system.
 * The runner owns the heartbeat, the time limit and the clean-up, whichever engine does the work.
 */
import pLimit, { type LimitFunction } from "p-limit";
import type { Stop } from "../../../src/replay/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { readBeat } from "./beat.ts";
import { childScript } from "./child-script.ts";
import { BRIEF_TICKS, ProcessRealm } from "./process-realm.ts";
import {
  type BackEnd,
  isPage,
  type Job,
  type PageLink,
  pages,
  type Realm,
  type RealmOptions,
  type Report,
  type Subject,
  type Task,
} from "./task.ts";

export const DEFAULT_TIMEOUT_SECONDS = 10;
/** For a task that loads no game. */
export const NO_GAME: Subject = { module: "" };

const POLL_MS = 50;
/** A realm on a busy machine may take a while to reach the game, and that is not the game's hang. */
const START_SECONDS = 30;

export type Answer<T> =
  | { readonly value: T; readonly stop?: never; readonly isHang?: never }
  | { readonly stop: Stop; readonly isHang?: true; readonly value?: never };

export interface RunnerOptions extends RealmOptions {
  /** How long one system may run. */
  readonly timeoutSeconds?: number;
  /** How many calls may run at once. Default: all. */
  readonly jobs?: number;
  /** Default: Bun, with the game's own files. */
  readonly backEnd?: BackEnd;
  /** Uses a realm again after a call that did not stop it. That is for work which gives no verdict on a replay, or holds a run. */
  readonly keepsRealms?: boolean;
}

export class Runner implements Disposable {
  readonly options: RunnerOptions & { readonly timeoutSeconds: number };
  readonly #limit: LimitFunction;
  readonly #realms = new Set<Realm>();
  readonly #idle: Realm[] = [];
  readonly #links = new Map<Realm, PageLink>();
  #isDisposed = false;

  constructor(options: RunnerOptions = {}, limit = pLimit(options.jobs ?? Number.POSITIVE_INFINITY)) {
    this.options = { ...options, timeoutSeconds: options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS };
    this.#limit = limit;
  }

  /** A runner with other options, and realms of its own. The two share the limit on jobs. */
  with(options: RunnerOptions): Runner {
    return new Runner({ ...this.options, ...options }, this.#limit);
  }

  /** One that drops what the game logs. */
  get quietly(): Runner {
    return this.with({ quiet: true });
  }

  /** Starts a process now for the next brief call, so that it loads the task in this file while the caller does other things. */
  prepare(task: URL): this {
    const realm = openBunProcess({ ...this.options, ticks: 0 }, task.href);
    this.#realms.add(realm);
    this.#idle.push(realm);
    return this;
  }

  /** What the task itself throws is thrown here. */
  call<Request, Reply>(
    { url, ticksOf }: Task<Request, Reply>,
    { module }: Subject,
    request: NoInfer<Request>,
    timeoutSeconds = this.options.timeoutSeconds,
  ): Promise<Answer<Reply>> {
    const options = { ...this.options, timeoutSeconds, ticks: ticksOf?.(request) };
    return this.#limit(() => this.#run({ url, module, request }, options) as Promise<Answer<Reply>>);
  }

  /** Any call that is under way stops. Only a runner that prepares or keeps realms has any between calls. */
  endRealms(): void {
    this.#idle.length = 0;
    for (const realm of this.#realms) this.#close(realm);
  }

  [Symbol.dispose](): void {
    this.#isDisposed = true;
    this.endRealms();
  }

  async #run(job: Job, options: Runner["options"]): Promise<Answer<unknown>> {
    const { backEnd, keepsRealms, timeoutSeconds, ticks = 0 } = options;
    if (this.#isDisposed) return { stop: { reason: "was not started, as its command is over" } };
    // A longer run gains more by a process that is set up for it than by one that is ready.
    const ready = keepsRealms || ticks <= BRIEF_TICKS ? this.#idle.pop() : undefined;
    const realm = ready ?? (backEnd ? await backEnd.open(job, options) : openBunProcess(options));
    this.#realms.add(realm);
    let report: Report | undefined;
    try {
      const link = isPage(job.module) ? await this.#linkOf(realm) : undefined;
      report = await this.#watch(realm, { ...job, pageUrl: link?.url }, timeoutSeconds, link?.stopped);
    } finally {
      const isSound = report !== undefined && !("reason" in report) && this.#realms.has(realm);
      if (keepsRealms && isSound) this.#idle.push(realm);
      else this.#close(realm);
    }
    if ("value" in report) return { value: report.value };
    if ("error" in report) {
      const { error, stack } = report;
      throw stack === undefined ? new UsageError(error) : Object.assign(new Error(error), { stack });
    }
    const { count: _, ...place } = readBeat(realm.lastBeat());
    const { isHang, ...why } = report;
    return { stop: { ...why, ...place }, isHang };
  }

  async #linkOf(realm: Realm): Promise<PageLink> {
    if (!pages.open) throw new UsageError("a page can be played only by the ticktape command");
    const link = this.#links.get(realm) ?? (await pages.open()).link(this.options.page);
    this.#links.set(realm, link);
    return link;
  }

  /** Time is counted in polls, so a machine that was asleep does not look like a hang. */
  #watch(realm: Realm, job: Job, timeoutSeconds: number, stopped?: Promise<Report>): Promise<Report> {
    const stall = Promise.withResolvers<Report>();
    void stopped?.then(stall.resolve);
    let lastCount = 0;
    let stillMs = 0;
    const watchdog = setInterval(() => {
      const { count } = readBeat(realm.lastBeat());
      stillMs = count === lastCount ? stillMs + POLL_MS : 0;
      lastCount = count;
      const seconds = count === 0 ? Math.max(timeoutSeconds, START_SECONDS) : timeoutSeconds;
      if (stillMs >= seconds * 1000) stall.resolve({ reason: `made no progress for ${seconds} s`, isHang: true });
    }, POLL_MS);
    return Promise.race([realm.run(job), stall.promise]).finally(() => clearInterval(watchdog));
  }

  #close(realm: Realm): void {
    if (this.#realms.delete(realm)) realm[Symbol.dispose]();
    this.#links.get(realm)?.[Symbol.dispose]();
    this.#links.delete(realm);
  }
}

/** The default back end: a process of Bun, with the game's own files. It loads the task at `url` while it waits for a job. */
function openBunProcess(options: RealmOptions, url?: string): ProcessRealm {
  // A game that loops cannot hear its parent go, so the flag has the system end it.
  const command = [process.execPath, "--no-orphans", childScript(), ...(url ? [url] : [])];
  return new ProcessRealm(command, options, "advanced");
}

/** For a task that only loads the user's code and reads it, so that a stop is bad input. `what` is that code. */
export function loaded<Reply>({ value, stop }: Answer<Reply>, what = "the game"): Reply {
  if (stop) throw new UsageError(`${what} ${stop.reason} while it loaded`);
  return value;
}
