/** Names each use of something that a replay cannot repeat, and stops those that would end the run or outlast it. */
import { native } from "./natives.ts";
import type { Page } from "./page.ts";
import { afterCall, beforeCall, replaceConstructor, replaceMethod, replaceSetter } from "./patches.ts";
import { FRAME_TAGS, type OutsideTag } from "./protocol.ts";
import { onAdded } from "./tags.ts";

const HISTORY = "going back or forward";
const FONT_EVENTS = "the events of document.fonts";

/** By the name that the user is told: classes, and methods as `Class.method`. */
const USES: Record<string, string[]> = {
  EventSource: ["EventSource"],
  WebTransport: ["WebTransport", "WebSocketStream"],
  WebRTC: ["RTCPeerConnection", "webkitRTCPeerConnection"],
  WebGPU: ["GPUAdapter.requestDevice"],
  WebXR: ["XRSystem.requestSession"],
  WebCodecs: ["VideoDecoder", "AudioDecoder", "VideoEncoder", "AudioEncoder", "ImageDecoder"],
  "a shared worker": ["SharedWorker"],
  "an audio worklet": ["AudioWorkletNode"],
  "a canvas that a worker draws on": ["HTMLCanvasElement.transferControlToOffscreen"],
  [HISTORY]: ["History.back", "History.forward", "History.go"],
  BroadcastChannel: ["BroadcastChannel"],
  "Web Locks": ["LockManager.request"],
  geolocation: ["Geolocation.getCurrentPosition", "Geolocation.watchPosition"],
  "the camera, microphone or screen": ["MediaDevices.getUserMedia", "MediaDevices.getDisplayMedia", "MediaRecorder"],
  "speech recognition": ["SpeechRecognition", "webkitSpeechRecognition"],
  "a sensor": ["Accelerometer", "Gyroscope", "AbsoluteOrientationSensor", "RelativeOrientationSensor"],
  "a device": [
    "Navigator.requestMIDIAccess",
    "Bluetooth.requestDevice",
    "USB.requestDevice",
    "HID.requestDevice",
    "Serial.requestPort",
  ],
  "the battery": ["Navigator.getBattery"],
  "reading the clipboard": ["Clipboard.read", "Clipboard.readText"],
  "a permission": ["Permissions.query"],
  "a payment or a login": ["PaymentRequest", "CredentialsContainer.get", "CredentialsContainer.create"],
  "a file picker": ["window.showOpenFilePicker", "window.showSaveFilePicker", "window.showDirectoryPicker"],
};

/** What is used of the Navigation API. */
export interface NavigateEvent extends Event {
  readonly hashChange: boolean;
  readonly navigationType: string;
  readonly downloadRequest: string | null;
  readonly destination: { readonly url: string; readonly sameDocument: boolean };
}

export const navigation: EventTarget | undefined = Reflect.get(window, "navigation");

/** Names a request whose answer is not one of the project's files. */
export function noteRequest(page: Page, address: string, method = "GET", stack?: string): void {
  const url = URL.canParse(address, document.baseURI) && new URL(address, document.baseURI);
  if (!url || !/^(http|ws)s?:$/.test(url.protocol)) return;
  if (url.host !== location.host) page.noteUncontrolled(`a request to ${url.host}`, stack);
  else if (!/^(GET|HEAD)$/i.test(method)) page.noteUncontrolled(`a ${method.toUpperCase()} request`);
}

export function takeUncontrolled(page: Page): void {
  for (const [name, uses] of Object.entries(USES))
    for (const use of uses) watch(use, () => page.noteUncontrolled(name));
  // Vite's own client opens one.
  watch("WebSocket", ([, protocol]) => String(protocol).startsWith("vite-") || page.noteUncontrolled("WebSocket"));
  watch("Navigator.sendBeacon", ([url]) => noteRequest(page, String(url), "POST"));
  beforeCall(Object.getPrototypeOf(document.fonts), "addEventListener", () => page.noteUncontrolled(FONT_EVENTS));
  replaceSetter(Object.getPrototypeOf(document.fonts), "onloadingdone", (_, __, original) => {
    page.noteUncontrolled(FONT_EVENTS);
    original();
  });

  const tags: OutsideTag[] = JSON.parse(decodeURIComponent(document.currentScript?.dataset.tags ?? "[]"));
  for (const { name, url, line } of tags) {
    const stack = `    at ${location.origin}${location.pathname}:${line}:1`;
    if (FRAME_TAGS.some((frame) => frame === name)) page.noteUncontrolled(`an ${name}`, stack);
    else noteRequest(page, url, "GET", stack);
  }
  // A replay's policy refuses the rest, such as addresses in styles.
  native.listen(window, "securitypolicyviolation", (event: SecurityPolicyViolationEvent) => {
    const { blockedURI, sourceFile, lineNumber, columnNumber } = event;
    const stack = `    at ${sourceFile || location.href}:${lineNumber || 1}:${columnNumber || 1}`;
    if (/^https?:/.test(blockedURI)) noteRequest(page, blockedURI, "GET", stack);
  });

  const made = new WeakMap<Node, string | undefined>();
  afterCall(Document.prototype, "createElement", (element: HTMLElement) => {
    if (element instanceof HTMLIFrameElement) made.set(element, new Error().stack);
  });
  for (const tag of FRAME_TAGS)
    onAdded(tag, (element) => page.noteUncontrolled(`an ${tag}`, made.get(element) ?? `    at ${location.href}`));

  // Each of these two would outlast the run, in the user's own storage.
  replaceMethod(window.ServiceWorkerContainer?.prototype ?? {}, "register", () => {
    page.noteUncontrolled("a service worker (not started)");
    return new Promise(() => {});
  });
  replaceMethod(window.StorageManager?.prototype ?? {}, "getDirectory", async () => {
    page.noteUncontrolled("the private file system (refused)");
    throw new DOMException("ticktape gives a page no private file system", "SecurityError");
  });
  stayOnPage(page);
}

function watch(use: string, seen: (args: unknown[]) => unknown): void {
  const [owner, method] = use.split(".");
  const holder = owner === "window" ? window : Reflect.get(window, owner)?.prototype;
  if (!method)
    replaceConstructor(owner, (make, args) => {
      seen(args);
      return make(...args);
    });
  else if (holder) beforeCall(holder, method, (_, args) => seen(args));
}

function stayOnPage(page: Page): void {
  replaceMethod(window, "open", (original, _, args) => {
    page.noteUncontrolled("another window");
    return page.isRecording ? Reflect.apply(original, window, args) : null;
  });
  if (!navigation) return;
  native.listen(navigation, "navigate", (event: NavigateEvent) => {
    if (event.navigationType === "traverse" && event.destination.sameDocument) page.noteUncontrolled(HISTORY);
    if (event.destination.sameDocument || event.downloadRequest !== null) return;
    // Outside the page's own callbacks, it is the person or their dev server that asks.
    if (page.isRecording && !page.isInTick) return;
    event.preventDefault();
    const name =
      event.navigationType === "reload"
        ? "a reload (stopped, since a run cannot go past one)"
        : `a move to ${event.destination.url.replace(location.origin, "")} (stopped)`;
    page.noteUncontrolled(name);
  });
}
