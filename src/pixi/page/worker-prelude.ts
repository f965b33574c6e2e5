/** What runs in a worker before its own code. It is sent as text, so it may use nothing outside itself. */

/** What the prelude and the page tell each other. The worker's own code never sees one. */
export interface Aside {
  /**
   * `idle` asks the worker to say so when it has nothing left to do. It `uses` what no replay can repeat, and `waits` for what
   * hides whether it is idle.
   */
  readonly __ticktape: "idle" | "uses" | "waits" | "closes";
  readonly name?: string;
  readonly stack?: string;
}

type Methods = Record<string, (...args: unknown[]) => unknown>;

export function workerPrelude(address: string, random: (draw: number) => number): void {
  const scope = globalThis as unknown as Methods & Record<string, { prototype: Methods }>;
  const tell = (postMessage as (aside: Aside) => void).bind(globalThis);
  function wrap(owner: object | undefined, keys: string[], around: (run: () => unknown, args: unknown[]) => unknown) {
    for (const key of keys) {
      const original = (owner as Methods | undefined)?.[key];
      if (!original) continue;
      (owner as Methods)[key] = new Proxy(original, {
        apply: (_, self, args) => around(() => Reflect.apply(original, self, args), args),
        construct: (_, args, Kind) => around(() => Reflect.construct(original, args, Kind), args) as object,
      });
    }
  }

  let draws = 0;
  // ticktape-allow math-random: this gives it a seed
  Math.random = () => random(++draws);

  // The worker was started from a blob, and its relative addresses must still mean what they did.
  function absolute(given: unknown): unknown {
    const isAddress = (typeof given === "string" || given instanceof URL) && URL.canParse(given, address);
    const url = isAddress ? new URL(given, address) : null;
    if (url?.host && url.origin !== origin) say("uses", `a request to ${url.host}`);
    return url?.href ?? given;
  }
  Object.defineProperty(globalThis, "location", { value: new URL(address) });
  wrap(scope, ["importScripts"], (run, args) => args.splice(0, args.length, ...args.map(absolute)) && run());
  wrap(scope, ["fetch", "Request"], (run, args) => args.splice(0, 1, absolute(args[0])) && run());
  wrap(scope.XMLHttpRequest.prototype, ["open"], (run, args) => args.splice(1, 1, absolute(args[1])) && run());

  const named = new Set<string>();
  function say(kind: Aside["__ticktape"], name: string): void {
    if (!named.has(name)) tell({ __ticktape: kind, name: `${name} in a worker`, stack: new Error().stack });
    named.add(name);
  }
  function watch(owner: object, keys: string[], name: string, kind: Aside["__ticktape"] = "uses"): void {
    wrap(owner, keys, (run) => {
      say(kind, name);
      return run();
    });
  }
  watch(scope, ["WebSocket", "EventSource", "WebTransport"], "a connection");
  watch(scope, ["Worker", "BroadcastChannel"], "another worker or channel");
  watch(Date, ["now"], "the clock");
  wrap(scope, ["Date"], (run, args) => {
    if (args.length === 0) say("uses", "the clock");
    return run();
  });
  watch(performance, ["now"], "the clock");
  watch(crypto, ["getRandomValues", "randomUUID"], "crypto's randomness");
  watch(scope, ["setTimeout", "setInterval", "requestAnimationFrame"], "a timer", "waits");
  watch(scope, ["XMLHttpRequest", "FileReader"], "XMLHttpRequest or FileReader", "waits");
  watch(scope, ["close"], "close", "closes");
  // These would be the user's own.
  for (const key of ["indexedDB", "caches"])
    Object.defineProperty(globalThis, key, { get: () => say("uses", `the missing ${key}`) });
  Object.defineProperty(navigator, "storage", { value: undefined });

  // As in the page, loads end in the order asked for. The next message waits until none is left.
  type Turn = () => unknown;
  const [loads, messages]: Turn[][] = [[], []];
  const { port1, port2 } = new MessageChannel();
  let [isWorking, imports] = [false, 0];
  function work(): void {
    if (!isWorking) port2.postMessage(0);
    isWorking = true;
  }
  port1.onmessage = async () => {
    const turn = loads.shift() ?? (imports === 0 ? messages.shift() : undefined);
    await turn?.();
    isWorking = false;
    if (turn) work();
  };
  function hold(run: () => unknown): unknown {
    const load = run();
    const settled = Promise.allSettled([load]);
    work();
    return new Promise((resolve) => loads.push(() => settled.then(() => resolve(load))));
  }
  wrap(scope, ["fetch", "createImageBitmap"], hold);
  for (const { prototype } of [scope.Response, scope.Blob])
    wrap(prototype, ["arrayBuffer", "blob", "bytes", "json", "text"], hold);
  wrap(scope.OffscreenCanvas?.prototype, ["convertToBlob"], hold);
  wrap(WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"], hold);
  // A module may await loads, so it cannot stand ahead of them.
  scope.__ticktapeImport = ((begin: () => Promise<unknown>) => {
    imports++;
    return begin().finally(() => {
      imports--;
      work();
    });
  }) as never;

  addEventListener("message", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    const { data, ports } = event;
    const copy = new MessageEvent("message", { data, ports: [...ports] });
    messages.push(() => (data?.__ticktape ? tell({ __ticktape: "idle" }) : dispatchEvent(copy)));
    work();
  });
}
