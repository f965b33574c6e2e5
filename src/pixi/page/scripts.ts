/** Code that arrives later: `import()`, and script tags that are added. It runs in its turn, so it loads only then. */
import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { beforeCall, replaceGetter } from "./patches.ts";
import { onAdded, onSet } from "./tags.ts";
import { noteRequest } from "./uncontrolled.ts";

const CODE_TYPE = /^(|module|(text|application)\/(x-)?(java|ecma)script)$/i;

export function takeScripts(page: Page): void {
  // The server rewrites each `import()` to a call of this.
  Object.assign(window, { __ticktapeImport: <T>(begin: () => Promise<T>) => page.loads.holdModule(begin) });
  const stir = (): void => page.loads.stir();
  for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"] as const) beforeCall(window, name, stir);
  beforeCall(EventTarget.prototype, "addEventListener", stir);

  const { prototype } = HTMLScriptElement;
  /** A script with no source waits for one, even in the document. */
  const withheld = new WeakMap<HTMLScriptElement, { readonly url: string; readonly set: () => void }>();
  const begun = new WeakSet<HTMLScriptElement>();
  const isCode = (script: HTMLScriptElement): boolean => CODE_TYPE.test(script.type.trim()) && !script.noModule;

  function begin(script: HTMLScriptElement): void {
    if (begun.has(script)) return;
    begun.add(script);
    const run = (): Promise<unknown> =>
      new Promise((resolve) => {
        withheld.get(script)?.set();
        withheld.delete(script);
        if (!script.isConnected || !isCode(script)) resolve(undefined);
        for (const type of ["load", "error"]) native.listen(script, type, resolve, { capture: true });
      });
    void page.hold(run, `<script> ${withheld.get(script)?.url.slice(0, 80)}`);
  }
  onSet(prototype, "src", (script, url, set) => {
    noteRequest(page, url);
    if (begun.has(script) && !withheld.has(script)) return set();
    withheld.set(script, { url, set });
    if (script.isConnected) begin(script);
  });
  replaceGetter(prototype, "src", (self, original) => {
    const url = withheld.get(self)?.url;
    if (url === undefined) return original();
    return URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : url;
  });

  onAdded("script", (script) => {
    if (withheld.has(script)) return begin(script);
    const isLate = script.src !== "" || script.type === "module";
    if (begun.has(script) || !isLate || !isCode(script)) return;
    begun.add(script);
    if (document.readyState !== "loading") page.noteUncontrolled("a script tag made from text or from a copy");
  });
}
