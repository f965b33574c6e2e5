/**
 * The real page, in a frame that follows the playhead. It goes back by loading again, and the old frame stays in front until
 * the new one has arrived. Each tick that it runs is compared with the command's play, which the rest of the viewer shows.
 */
import { CHANNELS, type FrameOrder, type TickResult } from "../../../../src/pixi/page/protocol.ts";
import type { PlayedPage, Thumbnail } from "./played-page.ts";
import { number } from "./words.ts";

/** The most ticks in one order. A frame that is further behind than this is seeking. */
const STRIDE = 30;
/** A page's script has run by the time it has loaded, but its first message may come a little later. */
const GREETING_MS = 3000;

interface Run {
  readonly frame: HTMLIFrameElement;
  port?: MessagePort;
  /** The last that it has finished. */
  tick: number;
  /** The last that it has been told to run. */
  ordered: number;
}

export class PageFrame {
  readonly element = Object.assign(document.createElement("div"), { className: "page" });
  readonly played: PlayedPage;
  /** A string says why there are none. */
  thumbnails: readonly Thumbnail[] | string = [];
  /** Where this browser first did something else, and what. */
  stray: { readonly tick: number; readonly what: string } | undefined;
  /** Why the frame follows no more. Going back tries again. */
  failure: string | undefined;
  onChange = (): void => {};
  readonly #url: string;
  #run: Run;
  #target = 0;
  #isPlaying = false;
  #isHeard = false;

  constructor(played: PlayedPage, url: string) {
    this.played = played;
    this.#url = url;
    this.#run = this.#load();
    new ResizeObserver(() => this.#fit()).observe(this.element);
    window.addEventListener("message", (event) => this.#greet(event));
    // A page may take the focus, and with it the viewer's keys.
    window.addEventListener("blur", () =>
      setTimeout(() => document.activeElement instanceof HTMLIFrameElement && document.activeElement.blur()),
    );
  }

  /** The last tick that the frame has run, and -1 while it loads. */
  get tick(): number {
    return this.#run.tick;
  }

  get hasArrived(): boolean {
    return this.tick === this.#target;
  }

  /** Play waits for it then. */
  get isSeeking(): boolean {
    return !this.failure && (this.tick < 0 || this.#target < this.tick || this.#target - this.tick > STRIDE);
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.#target < this.tick ? 0 : (this.tick + 1) / (this.#target + 1);
  }

  /** `isPlaying` is for play at the page's own speed, the only time that it is heard. */
  follow(tick: number, isPlaying: boolean): void {
    this.#target = Math.min(tick, this.played.ticks.length - 1);
    this.#isPlaying = isPlaying;
    this.#order();
  }

  #order(): void {
    const run = this.#run;
    // A load is never given up, so a drag backwards costs one at a time. A tick is, since it may never end.
    if (this.#target < run.ordered) {
      run.port?.postMessage({ ticks: [], isHeard: false } satisfies FrameOrder);
      if (this.element.childElementCount > 1) run.frame.remove();
      [this.#run, this.failure] = [this.#load(), undefined];
      this.onChange();
      return;
    }
    if (run.tick < run.ordered || this.failure) return;
    const isHeard = this.#isPlaying && !this.isSeeking;
    if (this.hasArrived && isHeard === this.#isHeard) return;
    const due = this.played.ticks.slice(run.tick + 1, Math.min(this.#target, run.tick + STRIDE) + 1);
    // The frame takes its new size before the tick that tells the page of it, and no sooner.
    const resize = due.findIndex(({ inputs }, index) => index > 0 && inputs.some(({ type }) => type === "resize"));
    const ticks = due.slice(0, resize < 0 ? undefined : resize).map(({ inputs }) => inputs);
    const size = ticks[0]?.findLast(({ type }) => type === "resize")?.init;
    if (size) this.#resize(run.frame, size);
    run.ordered += ticks.length;
    this.#isHeard = isHeard;
    run.port?.postMessage({ ticks, isHeard } satisfies FrameOrder);
  }

  #load(): Run {
    const frame = Object.assign(document.createElement("iframe"), {
      title: "The page",
      tabIndex: -1,
      // Its own origin is not the viewer's. It may open no window, and may not lead the viewer elsewhere.
      sandbox: "allow-scripts allow-same-origin allow-forms",
      allow: "autoplay",
      referrerPolicy: "no-referrer",
      src: this.#url,
    });
    const run: Run = { frame, tick: -1, ordered: 0 };
    const check = (): void => void (run.port || this.#fail(run, "It did not load. Is ticktape view still running?"));
    frame.addEventListener("load", () => setTimeout(check, GREETING_MS));
    this.element.prepend(frame);
    this.#resize(frame, this.played.setting);
    this.#isHeard = false;
    return run;
  }

  #greet({ source, ports: [port] }: MessageEvent): void {
    const run = this.#run;
    if (source !== run.frame.contentWindow || !port) return;
    if (run.port) {
      this.#fail(run, "It loaded itself again.");
      return;
    }
    run.port = port;
    port.onmessage = ({ data }: MessageEvent<string>) => {
      if (run !== this.#run) return;
      for (const result of JSON.parse(data) as TickResult[]) this.#compare(result, ++run.tick);
      if (!this.isSeeking) run.frame.nextElementSibling?.remove();
      this.#order();
      this.onChange();
    };
  }

  #fail(run: Run, why: string): void {
    if (run !== this.#run) return;
    this.failure = why;
    this.onChange();
  }

  #compare({ digests, observed, error }: TickResult, tick: number): void {
    if (this.stray && this.stray.tick <= tick) return;
    const { hasObserve, ticks } = this.played;
    const { result } = ticks[tick];
    const channels = hasObserve ? [] : CHANNELS.filter((channel) => digests[channel] !== result.digests[channel]);
    const what = [
      error && !result.error && `it throws “${error.message}”`,
      !error && result.error && "it does not throw",
      JSON.stringify(observed) !== JSON.stringify(result.observed) && "observe gives another state",
      channels.length > 0 && `it differs in ${channels.join(" and ")}`,
    ].find(Boolean);
    if (what) this.stray = { tick, what: `At tick ${number(tick)}, ${what}.` };
  }

  #resize(frame: HTMLIFrameElement, { width, height }: Readonly<Record<string, unknown>>): void {
    Object.assign(frame, { width, height });
    this.#fit();
  }

  #fit(): void {
    for (const frame of this.element.querySelectorAll("iframe")) {
      const [width, height] = [Number(frame.width), Number(frame.height)];
      // In one column, the stage is as high as the page needs.
      this.element.style.aspectRatio = `${width} / ${height}`;
      frame.style.scale = String(Math.min(this.element.clientWidth / width, this.element.clientHeight / height, 1));
    }
  }
}
