/** Tasks that the page posts to itself: by `MessageChannel`, `postMessage` and `scheduler`. They run in the order posted. */
import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { afterNew, beforeCall, replaceMethod, replaceSetter, swallow } from "./patches.ts";
import { type NavigateEvent, navigation } from "./uncontrolled.ts";

/** A loop that posts to itself for ever goes round this often in a tick. */
const MAX_TASKS_A_TICK = 200;

type Post = (task: () => unknown) => void;

interface Port {
  readonly twin: MessagePort;
  /** Messages that came before the port was started. */
  early: MessageEvent[] | undefined;
}

/** The ends of the channels that are wholly in the page. */
const ports = new WeakMap<MessagePort, Port>();

export function takeMessages(page: Page): void {
  const tasks: (() => unknown)[] = [];
  let left = MAX_TASKS_A_TICK;
  let hasTurn = false;
  async function run(): Promise<void> {
    for (; left > 0 && tasks.length > 0; left--) await page.call(tasks.shift() as () => unknown);
  }
  const post: Post = (task) => {
    tasks.push(task);
    if (hasTurn) return;
    hasTurn = true;
    page.loads.add(() => {
      hasTurn = false;
      return run();
    });
  };
  // So what an input or a frame asks React to render is shown in the same tick.
  page.on("timers", run);
  page.on("frames", run);
  page.on("look", () => {
    left = MAX_TASKS_A_TICK;
  });
  takePorts(page, post);
  takeWindowMessages(page, post);
  takeScheduler(post);
  takeQueuedEvents(post);
}

/** What the arguments of a `postMessage` hand over. A channel with an end that is sent away is the browser's from then on. */
export function transferOf(
  page: Page,
  options: Transferable[] | StructuredSerializeOptions | undefined,
): Transferable[] {
  const transfer = Array.isArray(options) ? options : (options?.transfer ?? []);
  for (const item of transfer) {
    if (!(item instanceof MessagePort)) continue;
    page.noteUncontrolled("a MessagePort sent in a message");
    ports.delete(ports.get(item)?.twin as MessagePort);
    ports.delete(item);
  }
  return transfer;
}

function copyOf(data: unknown, transfer: Transferable[]): MessageEventInit {
  return structuredClone({ data, ports: transfer.filter((item) => item instanceof MessagePort) }, { transfer });
}

function takePorts(page: Page, post: Post): void {
  const { prototype } = MessagePort;
  afterNew("MessageChannel", ({ port1, port2 }: MessageChannel) => {
    ports.set(port1, { twin: port2, early: [] });
    ports.set(port2, { twin: port1, early: [] });
  });
  const send = (port: MessagePort, event: MessageEvent): void =>
    post(() => ports.has(port) && port.dispatchEvent(event));
  function start(self: MessagePort): void {
    const port = ports.get(self);
    for (const event of port?.early ?? []) send(self, event);
    if (port) port.early = undefined;
  }
  replaceMethod(prototype, "postMessage", (original, self, args) => {
    const transfer = transferOf(page, args[1]);
    const twin = ports.get(self)?.twin;
    if (!twin) return Reflect.apply(original, self, args);
    const event = new MessageEvent("message", copyOf(args[0], transfer));
    const early = ports.get(twin)?.early;
    if (early) early.push(event);
    else send(twin, event);
  });
  beforeCall(prototype, "start", start);
  beforeCall(prototype, "close", (self) => ports.delete(self));
  replaceSetter(prototype, "onmessage", (self, _, original) => {
    original();
    start(self);
  });
}

function takeWindowMessages(page: Page, post: Post): void {
  const { origin } = location;
  replaceMethod(window, "postMessage", (_, __, args) => {
    const [data, second, third] = args as unknown as [
      unknown,
      (string | WindowPostMessageOptions | null)?,
      Transferable[]?,
    ];
    const { targetOrigin = "/", transfer } =
      typeof second === "object" ? (second ?? {}) : { targetOrigin: second, transfer: third };
    const copy = copyOf(data, transferOf(page, transfer));
    if (targetOrigin === "*" || new URL(targetOrigin, origin).origin === origin)
      post(() => dispatchEvent(new MessageEvent("message", { ...copy, origin, source: window })));
  });
  // What is left to come from this window is from the browser's extensions.
  swallow<MessageEvent>(window, ["message"], ({ source }) => source === window);
}

/** Events that the browser sends a task after the page has changed its fragment, a dialog or a `<details>`. */
function takeQueuedEvents(post: Post): void {
  swallow(document, ["close", "toggle"], ({ type, target }) =>
    type === "close" ? target instanceof HTMLDialogElement : target instanceof HTMLDetailsElement,
  );
  new MutationObserver((records) => {
    for (const { target, oldValue } of records) {
      const [oldState, newState] = oldValue === null ? ["closed", "open"] : ["open", "closed"];
      if (target instanceof HTMLDetailsElement)
        post(() => target.dispatchEvent(new ToggleEvent("toggle", { oldState, newState })));
      else if (target instanceof HTMLDialogElement && oldValue !== null)
        post(() => target.dispatchEvent(new Event("close")));
    }
  }).observe(document, { subtree: true, attributeFilter: ["open"], attributeOldValue: true });

  if (!navigation) return;
  swallow(window, ["hashchange"]);
  native.listen(navigation, "navigate", ({ hashChange, destination }: NavigateEvent) => {
    const init = { oldURL: location.href, newURL: destination.url };
    if (hashChange) post(() => dispatchEvent(new HashChangeEvent("hashchange", init)));
  });
}

/** Priorities are not looked at. */
function takeScheduler(post: Post): void {
  type Options = { readonly delay?: number; readonly signal?: AbortSignal };
  const postTask = (task: () => unknown, { delay, signal }: Options = {}): Promise<unknown> =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => reject(signal.reason));
      const run = (): unknown => signal?.aborted || resolve((async () => task())());
      if (delay) setTimeout(run, delay);
      else post(run);
    });
  // In every browser, so that a page which looks for it takes one path in all.
  const value = { postTask, yield: () => postTask(() => {}) };
  Object.defineProperty(window, "scheduler", { value, configurable: true, writable: true });
}
