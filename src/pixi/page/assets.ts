/** Images, audio, video and links. The browser loads them at once, and the page learns of it only in their turn. */
import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { afterCall, holdMethods, replaceConstructor, replaceGetter, replaceMethod, swallow } from "./patches.ts";
import { onAdded, onSet } from "./tags.ts";
import { noteRequest } from "./uncontrolled.ts";

const MEDIA_LOADED = ["durationchange", "loadedmetadata", "progress", "loadeddata", "canplay", "canplaythrough"];
const EVENTS = ["load", "error", "loadstart", ...MEDIA_LOADED, "suspend", "stalled", "emptied", "abort"];
const TAGS = ["img", "audio", "video", "source", "link"];
const POLL_MS = 20;

/** Says which events tell the page how a load ended, or nothing while it is under way. */
type Outcome = () => string[] | undefined | Promise<string[]>;

class Assets {
  /** The last `load` or `error` that the browser sent to each. */
  readonly ends = new WeakMap<EventTarget, string>();
  readonly seen = new WeakSet<Element>();
  /** For each element of which the page has not been told, its latest load. */
  readonly pending = new WeakMap<Element, object>();
  readonly #page: Page;
  #wake: (() => void) | undefined;

  constructor(page: Page) {
    this.#page = page;
    this.#listen(document);
  }

  begin(element: HTMLElement, url: string, outcome: Outcome): void {
    // Nothing loads in a template.
    if (element.ownerDocument !== document) return;
    if (!this.seen.has(element)) this.#listen(element);
    this.seen.add(element);
    const load = {};
    this.pending.set(element, load);
    const isLatest = (): boolean => this.pending.get(element) === load;
    const ended = async (): Promise<string[]> => {
      for (;;) {
        const types = isLatest() ? await outcome() : [];
        if (types) return types;
        // A load that is called off ends with no event.
        await new Promise<void>((wake) => {
          this.#wake = wake;
          native.setTimeout(wake, POLL_MS);
        });
      }
    };
    void this.#page.hold(ended, `<${element.localName}> ${url.slice(0, 80)}`).then((types) => {
      if (!isLatest()) return;
      this.pending.delete(element);
      for (const type of types) element.dispatchEvent(new Event(type));
    });
  }

  #listen(target: EventTarget): void {
    swallow(target, EVENTS, (event) => {
      const element = event.target as Element;
      // A live stream is no load.
      if (!TAGS.includes(element.localName) || (element as HTMLMediaElement).srcObject) return false;
      if (event.type === "load" || event.type === "error") this.ends.set(element, event.type);
      this.#wake?.();
    });
  }
}

export function takeAssets(page: Page): void {
  const assets = new Assets(page);
  takeImages(page, assets);
  takeMedia(page, assets);
  takeLinks(page, assets);
}

function takeImages(page: Page, assets: Assets): void {
  const { prototype } = HTMLImageElement;
  const { decode } = prototype;
  const { pending } = assets;
  const hasSource = (image: HTMLImageElement): boolean => image.hasAttribute("src") || image.srcset !== "";
  const isComplete = replaceGetter(prototype, "complete", (self, original) => !pending.has(self) && original());
  const widthOf = replaceGetter(prototype, "naturalWidth", (self, original) => (pending.has(self) ? 0 : original()));
  replaceGetter(prototype, "naturalHeight", (self, original) => (pending.has(self) ? 0 : original()));
  for (const side of ["width", "height"] as const)
    replaceGetter(prototype, side, (self, original) =>
      pending.has(self) ? Number(self.getAttribute(side)) | 0 : original(),
    );
  holdMethods(page, prototype, ["decode"]);

  function begin(image: HTMLImageElement): void {
    // Else it would load when it scrolls into view, which no tick knows of.
    if (image.loading === "lazy") image.loading = "eager";
    assets.begin(image, image.getAttribute("src") ?? "", () => {
      if (!hasSource(image)) return [];
      if (!isComplete(image)) return undefined;
      if (widthOf(image) > 0) return ["load"];
      // An SVG may have no size.
      return decode.call(image).then(
        () => ["load"],
        () => ["error"],
      );
    });
  }
  for (const name of ["src", "srcset"])
    onSet(prototype, name, (image, url, set) => {
      if (name === "src") noteRequest(page, url);
      set();
      begin(image);
    });
  afterCall(prototype, "cloneNode", (image: HTMLImageElement) => hasSource(image) && begin(image));
  onAdded("img", (image) => {
    if (hasSource(image) && (!assets.seen.has(image) || image.loading === "lazy")) begin(image);
  });
}

function takeMedia(page: Page, assets: Assets): void {
  const { prototype, HAVE_METADATA, HAVE_ENOUGH_DATA } = HTMLMediaElement;
  const loaded = new WeakSet<HTMLMediaElement>();
  const stateOf = replaceGetter(prototype, "readyState", (self, original) => {
    if (self.srcObject) return original();
    return loaded.has(self) && !assets.pending.has(self) ? HAVE_ENOUGH_DATA : 0;
  });
  replaceGetter(prototype, "duration", (self, original) => (assets.pending.has(self) ? Number.NaN : original()));

  function begin(media: HTMLMediaElement): void {
    loaded.delete(media);
    // Browsers differ in how much they load unasked, but all fetch this much if they may.
    if (media.preload === "none") media.preload = "metadata";
    assets.begin(media, media.getAttribute("src") ?? "", () => {
      if (stateOf(media) >= HAVE_METADATA) {
        loaded.add(media);
        return ["loadstart", ...MEDIA_LOADED, "suspend"];
      }
      if (media.hasAttribute("src")) return media.error ? ["loadstart", "error"] : undefined;
      const last = [...media.querySelectorAll("source")].at(-1);
      return !last || assets.ends.has(last) ? [] : undefined;
    });
  }
  onSet(prototype, "src", (media, url, set) => {
    noteRequest(page, url);
    set();
    begin(media);
  });
  replaceMethod(prototype, "load", (original, self) => {
    for (const source of self.querySelectorAll("source")) assets.ends.delete(source);
    original.call(self);
    begin(self);
  });
  replaceConstructor<HTMLAudioElement>("Audio", (make, [url]) =>
    url === undefined ? make() : Object.assign(make(), { src: url }),
  );
  for (const name of ["audio", "video"] as const) onAdded(name, (media) => assets.seen.has(media) || begin(media));
  // A copy loads its source anew, which is how many games play one sound twice at once.
  afterCall(prototype, "cloneNode", begin);
  onAdded("source", ({ parentElement: media }) => {
    if (media instanceof HTMLMediaElement && !loaded.has(media) && !assets.pending.has(media)) begin(media);
  });
}

function takeLinks(page: Page, assets: Assets): void {
  function begin(link: HTMLLinkElement): void {
    if (!link.href || !/stylesheet|preload|prefetch/i.test(link.rel)) return;
    assets.begin(link, link.getAttribute("href") ?? "", () => {
      const isCss = ["", "text/css"].includes(link.type);
      if (!link.isConnected || link.disabled || !isCss) return [];
      // The rest are hints, for which a browser may send no event at all.
      if (!link.relList.contains("stylesheet")) return ["load"];
      const end = assets.ends.get(link);
      return end === undefined ? undefined : [end];
    });
  }
  onSet(HTMLLinkElement.prototype, "href", (link, url, set) => {
    const before = link.href;
    if (link.relList.contains("stylesheet")) noteRequest(page, url);
    set();
    if (link.href === before) return;
    assets.ends.delete(link);
    if (link.isConnected) begin(link);
  });
  onAdded("link", (link) => assets.pending.has(link) || begin(link));
}
