/**
 * Workers. One may never answer, so a person's game does not wait for it: each message is an input, and a replay waits at that
 * tick. A run with no person has nobody to record those inputs, so there time stands still until the worker is idle.
 */
import { mulberry32, OUTCOMES } from "../../core/math/mulberry32.ts";
import { endsInTime, PATIENCE_SECONDS } from "./loads.ts";
import { transferOf } from "./messages.ts";
import type { Page } from "./page.ts";
import { afterCall, beforeCall, replaceConstructor, replaceMethod, swallow } from "./patches.ts";
import { type Aside, workerPrelude } from "./worker-prelude.ts";

const { createObjectURL } = URL;
const { postMessage } = Worker.prototype;

/** The page's end of one worker. */
class Line {
  readonly #page: Page;
  readonly #worker: Worker;
  /** Counted from 1, in the order made. */
  readonly #number: number;
  readonly #areInputs: boolean;
  readonly #inbox: Event[] = [];
  /** How many places it has in the line of loads. */
  #turns = 0;
  #arrival: PromiseWithResolvers<void> | undefined;
  #idle: PromiseWithResolvers<void> | undefined;
  /** Whether the page has ended it, and whether it can no longer say that it is idle. */
  #hasEnded = false;
  #isGone = false;

  constructor(page: Page, worker: Worker, number: number) {
    this.#page = page;
    this.#worker = worker;
    this.#number = number;
    // The answer stays in the file, so each replay of a run goes by the same rule.
    this.#areInputs = page.ask("are a worker's messages inputs", () => page.isRecording);
    swallow(worker, ["message", "messageerror", "error"], (event) => this.#receive(event));
  }

  /** Call it when the worker has been given something to do. */
  expect(): void {
    if (this.#areInputs) return;
    this.#turns++;
    this.#page.loads.add(async () => {
      this.#turns--;
      this.#idle = Promise.withResolvers();
      postMessage.call(this.#worker, { __ticktape: "idle" } satisfies Aside);
      this.#isGone ||= !(await this.#page.loads.wait(this.#idle.promise, `the work of worker ${this.#number}`));
      await this.#flush();
    });
  }

  /** In a run with no person: what a worker sent in its own time is late, but it is not lost. */
  async flushStray(): Promise<void> {
    if (this.#areInputs || this.#turns > 0 || this.#inbox.length === 0) return;
    this.#page.noteUncontrolled("a message that a worker sent unasked, in a run with no person");
    await this.#flush();
  }

  async #flush(): Promise<void> {
    for (const event of this.#inbox.splice(0)) await this.#page.call(() => this.#hasEnded || this.#dispatch(event));
  }

  async deliverNext(): Promise<void> {
    if (!this.#areInputs || this.#hasEnded) return;
    this.#arrival = Promise.withResolvers();
    if (this.#inbox.length === 0 && !(await endsInTime(this.#arrival.promise)))
      throw new Error(
        `the recording has a message from worker ${this.#number} at this tick, but it sent none in ${PATIENCE_SECONDS} seconds`,
      );
    this.#dispatch(this.#inbox.shift() as Event);
  }

  end(): void {
    this.#hasEnded = true;
    this.#isGone = true;
    this.#inbox.length = 0;
  }

  #receive(event: Event): void {
    const aside: Partial<Aside> = (event as MessageEvent).data ?? {};
    event.preventDefault();
    // An error with no message says that the script did not load.
    if (aside.__ticktape === "closes" || (event.type === "error" && !(event as ErrorEvent).message))
      this.#isGone = true;
    if (aside.__ticktape === "idle" || this.#isGone) this.#idle?.resolve();
    if (aside.__ticktape === "uses" || (aside.__ticktape === "waits" && !this.#areInputs))
      this.#page.noteUncontrolled(aside.name as string, aside.stack);
    if (aside.__ticktape) return;

    this.#inbox.push(event);
    this.#arrival?.resolve();
    if (this.#page.isRecording) this.#page.give({ type: "worker", target: String(this.#number), init: {} });
  }

  #dispatch(event: Event): void {
    const { type, data, ports, message, filename, lineno, colno } = event as MessageEvent & ErrorEvent;
    if (ports?.length) this.#page.noteUncontrolled("a MessagePort sent in a message");
    if (type !== "error") this.#worker.dispatchEvent(new MessageEvent(type, { data, ports: [...ports] }));
    else if (
      this.#worker.dispatchEvent(new ErrorEvent(type, { message, filename, lineno, colno, cancelable: true })) &&
      message
    )
      reportError(Object.assign(new Error(message), { stack: `    at ${filename}:${lineno}:${colno}` }));
  }
}

export function takeWorkers(page: Page): void {
  const lines = new Map<Worker, Line>();
  /** A page may revoke a blob's address as soon as it has made the worker. */
  const blobs = new Map<string, Blob>();
  afterCall(URL, "createObjectURL", (url: string, _, [source]: unknown[]) => {
    if (source instanceof Blob) blobs.set(url, source);
  });
  beforeCall(URL, "revokeObjectURL", (_, [url]) => blobs.delete(url));

  replaceConstructor<Worker>("Worker", (make, [given, options]) => {
    const { href, origin, protocol } = new URL(given, document.baseURI);
    // The browser refuses it.
    if (origin !== location.origin && protocol !== "data:") return make(given, options);
    const number = lines.size + 1;
    const blob = blobs.get(href);
    const code = JSON.stringify(blob ? urlOf(blob) : href);
    const random = `(draw) => (${mulberry32})(${mulberry32(~page.start.seed, number)}, draw) / ${OUTCOMES}`;
    const prelude = JSON.stringify(urlOf(`(${workerPrelude})(${JSON.stringify(href)}, ${random})`));
    const isModule = (options as WorkerOptions | undefined)?.type === "module";
    const worker = make(
      urlOf(isModule ? `import ${prelude}; import ${code};` : `importScripts(${prelude}, ${code});`),
      options,
    );
    const line = new Line(page, worker, number);
    lines.set(worker, line);
    line.expect();
    return worker;
  });
  replaceMethod(Worker.prototype, "postMessage", (original, self, args) => {
    transferOf(page, args[1]);
    Reflect.apply(original, self, args);
    lines.get(self)?.expect();
  });
  beforeCall(Worker.prototype, "terminate", (self) => lines.get(self)?.end());

  page.deliver(["worker"], ({ target }) => {
    const line = [...lines.values()][Number(target) - 1];
    if (!line)
      throw new Error(
        `the recording has a message from worker ${target} at this tick, but the page has made ${lines.size}`,
      );
    return line.deliverNext();
  });
  page.on("timers", async () => {
    for (const line of lines.values()) await line.flushStray();
  });
}

function urlOf(code: string | Blob): string {
  return createObjectURL(new Blob([code], { type: "text/javascript" }));
}
