/** `fetch`, its bodies and streams, and `XMLHttpRequest`. A body arrives whole, since the size of a chunk is chance. */

import type { Page } from "./page.ts";
import { afterCall, afterNew, beforeCall, replaceGetter, replaceMethod, replaceSetter, swallow } from "./patches.ts";
import { noteRequest } from "./uncontrolled.ts";

const BODY_METHODS = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"] as const;
const PROGRESS_EVENTS = ["progress", "load", "error", "abort", "timeout", "loadend"];
const [OPENED, HEADERS_RECEIVED, LOADING, DONE] = [1, 2, 3, 4];

export function takeRequests(page: Page): void {
  takeFetch(page);
  takeBodies(page);
  takeXhr(page);
}

/** A stream of one chunk, which is asked for at the first read. */
export function streamOf(read: () => Promise<ArrayBuffer>): ReadableStream {
  return new ReadableStream({
    type: "bytes",
    async pull(controller) {
      const bytes = new Uint8Array(await read());
      if (bytes.length > 0) controller.enqueue(bytes);
      controller.close();
      controller.byobRequest?.respond(0);
    },
  });
}

function takeFetch(page: Page): void {
  replaceMethod(window, "fetch", async (original, _, [input, init]) => {
    const request = new Request(input, init);
    noteRequest(page, request.url, request.method);
    request.signal.throwIfAborted();
    // Whether an abort came in time must not depend on the network. The user's cookies are neither sent nor set.
    const load = original.call(window, request, { signal: null, credentials: "omit" });
    return page.hold(load, `a request for ${shortened(request.url)}`).finally(() => request.signal.throwIfAborted());
  });
  replaceMethod(AbortSignal, "timeout", (_, __, [ms]) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), ms);
    return controller.signal;
  });
}

function takeBodies(page: Page): void {
  const NativeResponse = Response;
  /** Responses whose stream the page feeds, perhaps from loads that are further back in the line. */
  const fed = new WeakSet<Body>();
  afterNew("Response", (response: Response, [body]: unknown[]) => body instanceof ReadableStream && fed.add(response));
  afterCall(Response.prototype, "clone", (copy: Response, self) => fed.has(self) && fed.add(copy));

  async function drained(response: Response): Promise<Response> {
    const reader = (response.body as ReadableStream).getReader();
    const chunks: BlobPart[] = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) chunks.push(read.value);
    return new NativeResponse(new Blob(chunks), { headers: response.headers });
  }

  const streams = new WeakMap<Body, ReadableStream>();
  for (const prototype of [Response.prototype, Request.prototype] as Body[]) {
    const { arrayBuffer } = prototype;
    const hold = <T>(read: Promise<T>): Promise<T> => page.hold(read, "the body of a response");
    replaceGetter(prototype, "body", (self, original) => {
      if (fed.has(self) || !original()) return original();
      const stream = streams.get(self) ?? streamOf(() => hold(arrayBuffer.call(self)));
      streams.set(self, stream);
      return stream;
    });
    for (const name of BODY_METHODS)
      replaceMethod(prototype, name, async (original, self) => {
        const whole = fed.has(self) ? await drained(self as Response) : self;
        return hold(Reflect.apply(original, whole, []));
      });
  }
}

interface Sending {
  /** As the page sees it. */
  state: number;
  hasEnded?: (event: ProgressEvent) => void;
}

function takeXhr(page: Page): void {
  const { prototype } = XMLHttpRequest;
  /** Requests of which the page has not been told all. */
  const sendings = new WeakMap<XMLHttpRequest, Sending>();
  const addresses = new WeakMap<XMLHttpRequest, string | undefined>();
  const uploads = new WeakMap<XMLHttpRequest, XMLHttpRequestUpload>();

  afterNew("XMLHttpRequest", (request: XMLHttpRequest) => {
    swallow<ProgressEvent>(request, ["readystatechange", ...PROGRESS_EVENTS], (event) => {
      if (event.type === "load" || event.type === "error") sendings.get(request)?.hasEnded?.(event);
      return sendings.has(request);
    });
  });
  // Only on demand: to listen to an upload changes what a request to another origin needs.
  replaceGetter(prototype, "upload", (self, original) => {
    if (!uploads.has(self)) swallow(original(), PROGRESS_EVENTS);
    uploads.set(self, original());
    return original();
  });
  // No time passes while a request is under way.
  replaceSetter(prototype, "timeout", () => {});
  replaceGetter(prototype, "readyState", (self, original) => sendings.get(self)?.state ?? original());
  const isBefore = (self: XMLHttpRequest, state: number): boolean => (sendings.get(self)?.state ?? DONE) < state;
  replaceGetter(prototype, "status", (self, original) => (isBefore(self, HEADERS_RECEIVED) ? 0 : original()));
  for (const key of ["statusText", "responseURL", "responseText"] as const)
    replaceGetter(prototype, key, (self, original) => (isBefore(self, HEADERS_RECEIVED) ? "" : original()));
  for (const key of ["response", "responseXML"] as const)
    replaceGetter(prototype, key, (self, original) => (isBefore(self, LOADING) ? null : original()));

  /** The browser sends no event for a request that was called off, so its turn must not wait for one. */
  function forget(request: XMLHttpRequest): void {
    sendings.get(request)?.hasEnded?.(new ProgressEvent("abort"));
    sendings.delete(request);
  }

  function tell(request: XMLHttpRequest, sending: Sending, { type, loaded }: ProgressEvent, hasBody: boolean): void {
    const progress = (name: string): Event =>
      new ProgressEvent(name, { lengthComputable: loaded > 0, loaded, total: loaded });
    if (sendings.get(request) !== sending) return;
    for (const name of hasBody ? [type, "loadend"] : []) uploads.get(request)?.dispatchEvent(new ProgressEvent(name));
    for (const state of type === "load" ? [HEADERS_RECEIVED, LOADING] : []) {
      sending.state = state;
      request.dispatchEvent(new Event("readystatechange"));
      if (state === LOADING) request.dispatchEvent(progress("progress"));
      if (sendings.get(request) !== sending) return;
    }
    sendings.delete(request);
    for (const event of [new Event("readystatechange"), progress(type), progress("loadend")])
      request.dispatchEvent(event);
  }

  beforeCall(prototype, "open", (self, args) => {
    const [method, url, isAsync] = args as unknown[];
    noteRequest(page, String(url), String(method));
    forget(self);
    addresses.set(self, args.length < 3 || isAsync ? String(url) : undefined);
  });
  afterCall(prototype, "send", (_, self, args) => {
    const address = addresses.get(self);
    // A synchronous request has ended by now.
    if (address === undefined || self.readyState !== OPENED) return;
    const { promise, resolve } = Promise.withResolvers<ProgressEvent>();
    const sending = { state: OPENED, hasEnded: resolve };
    sendings.set(self, sending);
    void page.hold(promise, `a request for ${shortened(address)}`).then((end) => tell(self, sending, end, !!args[0]));
  });
  afterCall(prototype, "abort", (_, self) => {
    const sending = sendings.get(self);
    if (!sending) return;
    sending.hasEnded?.(new ProgressEvent("abort"));
    sending.state = DONE;
    for (const event of [new Event("readystatechange"), new ProgressEvent("abort"), new ProgressEvent("loadend")])
      self.dispatchEvent(event);
    if (sendings.get(self) === sending) sendings.delete(self);
  });
}

function shortened(url: string): string {
  return url.replace(location.origin, "").slice(0, 80);
}
