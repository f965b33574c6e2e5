/**
 * A page in ticks. Nothing happens between two: time, input and the end of each load reach the page's code only within a
 * tick, in one order, and a real task follows each callback so that its promises drain. Recording and replay share this
 * path. Each file beside this one takes over one kind of thing, through the methods here.
 */
import { copyForeign, type Json, toPortable } from "../../values/internal.ts";
import { Digest } from "./digest.ts";
import { Loads } from "./loads.ts";
import { native, nextTask } from "./natives.ts";
import {
  CHANNELS,
  type Channel,
  PAGE_TICK_RATE,
  type PageInput,
  type PageStart,
  type TickRequest,
  type TickResult,
  type Uncontrolled,
} from "./protocol.ts";

/** In the order that they run, after the tick's loads and its input. `look` may only note what the page has become. */
const PHASES = ["timers", "frames", "look"] as const;

type Phase = (typeof PHASES)[number];

export class Page {
  readonly start: PageStart;
  readonly loads: Loads = new Loads(this);
  tick = 0;
  /** Whether what runs now is a tick's work. Loading is that of tick 0. */
  isInTick = true;
  /** Set by the entry point, once the user's module has loaded. */
  observe: (() => unknown) | undefined;
  /** Set by what takes over input. */
  findChoices: (() => PageInput[][]) | undefined;
  readonly #digests = { draws: new Digest(), dom: new Digest(), sounds: new Digest() };
  readonly #phases: Record<Phase, (() => unknown)[]> = { timers: [], frames: [], look: [] };
  readonly #deliverers = new Map<string, (input: PageInput) => unknown>();
  readonly #answers: Map<string, Json>;
  /** The setting's questions that this run has not asked yet. */
  readonly #unasked: Set<string>;
  readonly #needs: { needsPaint?: boolean; refusal?: string } = {};
  readonly #named = new Set<string>();
  readonly #samplers: (() => PageInput[])[] = [];
  readonly #given: PageInput[] = [];
  #news: {
    error?: TickResult["error"];
    answers?: Record<string, Json>;
    reused?: string[];
    uncontrolled?: Uncontrolled[];
  } = {};

  constructor(start: PageStart) {
    this.start = start;
    if (this.isRecording) {
      const size = { width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio };
      this.start = { ...start, setting: { ...start.setting, ...size, address: location.search + location.hash } };
    }
    this.#answers = new Map(Object.entries(start.setting.answers));
    this.#unasked = new Set(this.#answers.keys());
    // Nothing can ask for the calls of tick 0 in time.
    if (start.paints && start.socket) for (const channel of CHANNELS) this.#digests[channel].words = [];
    native.listen(window, "error", ({ error, message, filename, lineno, colno }: ErrorEvent) => {
      // A script that does not parse has no frame of its own.
      if (error instanceof SyntaxError && !error.stack?.includes(filename))
        error.stack = `    at ${filename}:${lineno}:${colno || 1}`;
      this.#fail(error ?? message);
    });
    native.listen(window, "unhandledrejection", ({ reason }: PromiseRejectionEvent) => this.#fail(reason));
  }

  /** In milliseconds. */
  get now(): number {
    return (this.tick * 1000) / PAGE_TICK_RATE;
  }

  /** Whether a person plays it. */
  get isRecording(): boolean {
    return this.start.socket === undefined && !this.start.isFramed;
  }

  on(phase: Phase, work: () => unknown): void {
    this.#phases[phase].push(work);
  }

  /** Runs a callback of the page's as the browser would: an error is reported, and its promises drain. */
  call(callback: () => unknown): Promise<void> {
    try {
      callback();
    } catch (error) {
      reportError(error);
    }
    return nextTask();
  }

  /**
   * Settles as `load` does, but in the order asked for, and within a tick. Time stands still until then. A function begins its
   * load only in its turn. `what` names a load that never ends.
   */
  hold<T>(load: Promise<T> | (() => Promise<T>), what = "a load"): Promise<T> {
    return this.loads.hold(load, what);
  }

  /** Adds a call to what the tick is checked by, and gives a hash of that call. */
  note(channel: Channel, name: string, args: ArrayLike<unknown>): number {
    return this.#digests[channel].add(name, args);
  }

  /** What the recording's machine said to this question or, if it was never asked, what this one says. */
  ask<T extends Json>(question: string, askMachine: () => T): T {
    if (this.#unasked.delete(question)) {
      this.#news.reused ??= [];
      this.#news.reused.push(question);
    }
    if (!this.#answers.has(question)) {
      const answer = askMachine();
      this.#answers.set(question, answer);
      this.#news.answers ??= {};
      this.#news.answers[question] = answer;
    }
    return this.#answers.get(question) as T;
  }

  /** Says, once for each name, that the caller uses something which a replay cannot repeat. */
  noteUncontrolled(name: string, stack?: string): void {
    if (this.#named.has(name)) return;
    this.#named.add(name);
    this.#news.uncontrolled = [...(this.#news.uncontrolled ?? []), { name, stack: stack ?? new Error().stack }];
  }

  /** Says that the page reads pixels which this run has skipped. */
  askForPaint(): void {
    this.#needs.needsPaint = true;
  }

  /** Says why this browser cannot play the recording at all. */
  refuse(reason: string): void {
    this.#needs.refusal ??= reason;
  }

  /** Says how inputs of these types reach the page. The tick waits for a promise that it returns. */
  deliver(types: readonly PageInput["type"][], deliverer: (input: PageInput) => unknown): void {
    for (const type of types) this.#deliverers.set(type, deliverer);
  }

  /** While a person plays: this input is for the next tick. */
  give(input: PageInput): void {
    this.#given.push(input);
  }

  /** Takes back a move that has been given, unless more than moves came after it. */
  withdraw(matches: (move: PageInput) => boolean): PageInput | undefined {
    const index = this.#given.findLastIndex((input) => !input.type.endsWith("move") || matches(input));
    return this.#given[index]?.type.endsWith("move") ? this.#given.splice(index, 1)[0] : undefined;
  }

  /** While a person plays: this gives inputs just before each tick, for what is a state rather than an event. */
  sample(sampler: () => PageInput[]): void {
    this.#samplers.push(sampler);
  }

  takeGiven(): PageInput[] {
    return [...this.#samplers.flatMap((sampler) => sampler()), ...this.#given.splice(0)];
  }

  /** In place of the browser's `load` event, which a page expects only once it has been told of its images and scripts. */
  async finishLoading(): Promise<void> {
    await this.loads.settle();
    await this.call(() => dispatchEvent(new Event("load")));
    await this.loads.settle();
  }

  /** Tick 0: the browser loads the page by itself, and then the loads that its scripts began are let through. */
  async open(): Promise<TickResult> {
    await this.loads.settle();
    return this.#finish();
  }

  async runTick({ inputs, explain, wantsChoices }: TickRequest): Promise<TickResult> {
    this.tick++;
    this.isInTick = true;
    for (const channel of CHANNELS) this.#digests[channel].words = explain ? [] : undefined;
    await this.loads.settle();
    for (const input of inputs) {
      await (async () => this.#deliverers.get(input.type)?.(input))().catch(reportError);
      await nextTask();
    }
    for (const work of [...this.#phases.timers, ...this.#phases.frames]) await work();
    return { ...(await this.#finish()), choices: wantsChoices ? this.findChoices?.() : undefined };
  }

  async #finish(): Promise<TickResult> {
    let observed: Json | undefined;
    await this.call(() => {
      for (const work of this.#phases.look) work();
      // JSON text alone would make every Map the same, and NaN a null.
      if (this.observe)
        observed = toPortable(copyForeign(this.observe() ?? null, "State", { typed: Array.from }) as Json);
    });
    this.isInTick = false;
    const byChannel = <T>(of: (digest: Digest) => T): Record<Channel, T> =>
      Object.fromEntries(CHANNELS.map((channel) => [channel, of(this.#digests[channel])])) as Record<Channel, T>;
    const calls = this.#digests.draws.words && byChannel(({ words = [] }) => words);
    const news = this.#news;
    this.#news = {};
    return { digests: byChannel((digest) => digest.take()), observed, calls, ...news, ...this.#needs };
  }

  #fail(error: unknown): void {
    this.#news.error ??=
      error instanceof Error ? { message: error.message, stack: error.stack } : { message: String(error) };
  }
}
