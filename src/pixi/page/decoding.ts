/** What the browser works out on another thread: blobs, bitmaps, decoded audio, WebAssembly and cryptography. */

import type { Page } from "./page.ts";
import { afterNew, holdMethods, replaceGetter, replaceMethod, swallow } from "./patches.ts";
import { streamOf } from "./requests.ts";

const READS = ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL", "readAsText"] as const;

export function takeDecoding(page: Page): void {
  holdMethods(page, window, ["createImageBitmap"]);
  holdMethods(page, Blob.prototype, ["arrayBuffer", "bytes", "text"]);
  holdMethods(page, OffscreenCanvas.prototype, ["convertToBlob"]);
  holdMethods(page, CSSStyleSheet.prototype, ["replace"]);
  holdMethods(page, window.OfflineAudioContext?.prototype, ["startRendering"]);
  holdMethods(page, window.Worklet?.prototype, ["addModule"]);
  const subtle = window.SubtleCrypto?.prototype;
  holdMethods(page, subtle, Object.keys(subtle ?? {}));
  replaceMethod(Blob.prototype, "stream", (_, self) => streamOf(() => self.arrayBuffer()));
  replaceMethod(HTMLCanvasElement.prototype, "toBlob", (original, self, [callback, ...rest]) => {
    const { promise, resolve } = Promise.withResolvers<Blob | null>();
    original.call(self, resolve, ...rest);
    void page.hold(promise, "a call of toBlob").then(callback);
  });
  replaceMethod(BaseAudioContext.prototype, "decodeAudioData", (original, self, [bytes, onDecoded, onError]) => {
    const decoded = page.hold(original.call(self, bytes), "a call of decodeAudioData");
    if (onDecoded || onError) void decoded.then(onDecoded, onError ?? (() => {}));
    return decoded;
  });
  takeFileReader(page);
  takeWebAssembly(page);
}

function takeFileReader(page: Page): void {
  const { prototype, LOADING } = FileReader;
  /** For each read of which the page has not been told, what says how it ended. */
  const reads = new WeakMap<FileReader, (type: string) => void>();
  const tell = (reader: FileReader, types: string[], size = 0): void => {
    for (const type of types)
      reader.dispatchEvent(new ProgressEvent(type, { lengthComputable: true, loaded: size, total: size }));
  };
  afterNew("FileReader", (reader: FileReader) => {
    swallow(reader, ["loadstart", "progress", "abort", "loadend"]);
    swallow(reader, ["load", "error"], ({ type }) => reads.get(reader)?.(type));
  });
  replaceGetter(prototype, "readyState", (self, original) => (reads.has(self) ? LOADING : original()));
  replaceGetter(prototype, "result", (self, original) => (reads.has(self) ? null : original()));
  for (const name of READS)
    replaceMethod(prototype, name, (original, self, args) => {
      if (reads.has(self)) throw new DOMException("The object is already busy reading Blobs.", "InvalidStateError");
      Reflect.apply(original, self, args);
      const { promise, resolve } = Promise.withResolvers<string>();
      reads.set(self, resolve);
      void page.hold(promise, "a FileReader").then((type) => {
        if (reads.get(self) !== resolve) return;
        tell(self, ["loadstart"]);
        reads.delete(self);
        tell(self, ["progress", type, "loadend"], (args[0] as Blob).size);
      });
    });
  replaceMethod(prototype, "abort", (original, self) => {
    reads.get(self)?.("abort");
    original.call(self);
    if (reads.delete(self)) tell(self, ["abort", "loadend"]);
  });
}

function takeWebAssembly(page: Page): void {
  const { compile, compileStreaming, instantiate } = WebAssembly;
  const what = "a WebAssembly module";
  /** Only in its turn, since a module's start function may call the page. */
  const start = (compiled: Promise<WebAssembly.Module>, imports: WebAssembly.Imports): Promise<unknown> => {
    compiled.catch(() => {});
    return page.hold(async () => {
      const module = await compiled;
      return { module, instance: await instantiate(module, imports) };
    }, what);
  };
  holdMethods(page, WebAssembly, ["compile"]);
  replaceMethod(WebAssembly, "instantiate", (_, __, [source, imports, ...options]) =>
    (source as unknown) instanceof WebAssembly.Module
      ? page.hold(() => instantiate(source, imports), what)
      : start(Reflect.apply(compile, WebAssembly, [source, ...options]), imports),
  );
  // The response is awaited first: it may come of loads that have yet to join the line.
  const compileFrom = (response: Response, options: unknown[]): Promise<WebAssembly.Module> =>
    Reflect.apply(compileStreaming, WebAssembly, [response, ...options]);
  replaceMethod(WebAssembly, "compileStreaming", async (_, __, [source, ...options]) =>
    page.hold(compileFrom(await source, options), what),
  );
  replaceMethod(WebAssembly, "instantiateStreaming", async (_, __, [source, imports, ...options]) =>
    start(compileFrom(await source, options), imports),
  );
}
