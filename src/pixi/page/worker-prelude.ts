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
  const later = setTimeout.bind(globalThis);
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
  const absolute = (url: unknown): unknown =>
    typeof url === "string" && URL.canParse(url, address) ? new URL(url, address).href : url;
  Object.defineProperty(globalThis, "location", { value: new URL(address) });
  wrap(scope, ["importScripts"], (run, args) => args.splice(0, args.length, ...args.map(absolute)) && run());
  wrap(scope, ["fetch", "Request"], (run, args) => args.splice(0, 1, absolute(args[0])) && run());
  wrap(scope.XMLHttpRequest.prototype, ["open"], (run, args) => args.splice(1, 1, absolute(args[1])) && run());

  const named = new Set<string>();
  function watch(owner: object, keys: string[], name: string, kind: Aside["__ticktape"] = "uses"): void {
    wrap(owner, keys, (run) => {
      if (!named.has(name)) tell({ __ticktape: kind, name: `${name} in a worker`, stack: new Error().stack });
      named.add(name);
      return run();
    });
  }
  watch(scope, ["WebSocket", "EventSource", "WebTransport"], "a connection");
  watch(scope, ["Worker", "BroadcastChannel"], "another worker or channel");
  watch(Date, ["now"], "the clock");
  watch(performance, ["now"], "the clock");
  watch(crypto, ["getRandomValues", "randomUUID"], "crypto's randomness");
  watch(scope, ["setTimeout", "setInterval", "requestAnimationFrame"], "a timer", "waits");
  watch(scope, ["XMLHttpRequest", "FileReader"], "XMLHttpRequest or FileReader", "waits");
  watch(scope, ["close"], "close", "closes");
  // These would be the user's own.
  for (const key of ["indexedDB", "caches"]) Object.defineProperty(globalThis, key, { value: undefined });
  Object.defineProperty(navigator, "storage", { value: undefined });

  const busy = new Set<Promise<unknown>>();
  function track(run: () => unknown): unknown {
    const work = Promise.resolve(run()).finally(() => busy.delete(work));
    busy.add(work);
    return work;
  }
  wrap(scope, ["fetch", "createImageBitmap"], track);
  for (const { prototype } of [scope.Response, scope.Blob])
    wrap(prototype, ["arrayBuffer", "blob", "bytes", "json", "text"], track);
  wrap(WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"], track);
  Object.assign(globalThis, { __ticktapeImport: track });

  addEventListener("message", async (event) => {
    if (!event.data?.__ticktape) return;
    event.stopImmediatePropagation();
    while (busy.size > 0) {
      await Promise.allSettled(busy);
      await new Promise((resolve) => later(resolve));
    }
    tell({ __ticktape: "idle" });
  });
}
