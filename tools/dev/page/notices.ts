/** What the dev page tells its user, as text, the newest first. A topic has one notice at a time. Only good news fades. */
import { messageOf } from "../../../src/values/internal.ts";
import { sourceStack } from "../../host/pages/source-stack.ts";

const GOOD_NEWS_MS = 8000;

export type Topic =
  | "uncontrolled"
  | "agent"
  | "build"
  | "error"
  | "address"
  | "crash"
  | "resume"
  | "fixture"
  | "save"
  | "replay"
  | "seat"
  | "desync";

export interface Notice {
  readonly tone: "good" | "busy" | "warning" | "bad";
  readonly title: string;
  readonly detail?: string;
  readonly choice?: { readonly label: string; choose(): void };
  readonly field?: Field;
}

interface Field {
  readonly label: string;
  readonly placeholder: string;
  readonly value: string;
  submit(text: string): void;
}

interface Timers {
  setTimeout(run: () => void, ms: number): Parameters<typeof clearTimeout>[0];
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

let root: Document | ShadowRoot | undefined;
let timers: Timers = globalThis;

/**
 * For a page that is not ours. The notices go into a shadow root, so that the page's styles and ours leave each other
 * alone. The timers of a recorded page are part of its run.
 */
export function showNoticesIn(host: HTMLElement, realTimers = timers): ShadowRoot {
  const shadow = host.attachShadow({ mode: "open" });
  shadow.append(Object.assign(document.createElement("div"), { id: "notices", ariaLive: "polite" }));
  [root, timers] = [shadow, realTimers];
  return shadow;
}

export function dismiss(topic: Topic): void {
  (root ?? document).getElementById(`notice-${topic}`)?.remove();
}

export function notify(topic: Topic, { tone, title, detail, choice, field }: Notice): HTMLElement {
  const box = Object.assign(document.createElement("div"), { id: `notice-${topic}`, className: `notice ${tone}` });
  const add = (tag: "strong" | "pre" | "button", textContent: string): HTMLElement =>
    box.appendChild(Object.assign(document.createElement(tag), { textContent }));
  add("strong", title);
  Object.assign(add("button", "×"), { className: "close", ariaLabel: "Dismiss", onclick: () => box.remove() });
  if (detail) add("pre", detail);
  if (choice) Object.assign(add("button", choice.label), { className: "choice", onclick: choice.choose });
  if (field) box.append(formOf(field));
  dismiss(topic);
  (root ?? document).getElementById("notices")?.prepend(box);
  const fading = tone === "good" ? timers.setTimeout(() => box.remove(), GOOD_NEWS_MS) : undefined;
  box.querySelector("input")?.addEventListener("focus", () => clearTimeout(fading));
  return box;
}

function formOf({ label, placeholder, value, submit }: Field): HTMLFormElement {
  const [form, input] = [document.createElement("form"), document.createElement("input")];
  Object.assign(input, { ariaLabel: label, placeholder, value, required: true, spellcheck: false });
  form.append(input, Object.assign(document.createElement("button"), { textContent: label }));
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(input.value);
  };
  return form;
}

/** Shows an error at once, and adds the game's files and lines when the source map has given them. */
export function showError(
  topic: Topic,
  title: string,
  error: unknown,
  { advice, choice }: { readonly advice?: string; readonly choice?: Notice["choice"] } = {},
): void {
  const detailWith = (places: readonly string[]): string =>
    [messageOf(error), ...places.map((place) => `  at ${place}`), ...(advice ? [advice] : [])].join("\n");
  const box = notify(topic, { tone: "bad", title, detail: detailWith([]), choice });
  void sourceStack(firstStackOf(error)).then((places) => box.querySelector("pre")?.replaceChildren(detailWith(places)));
}

/** The innermost cause is where the game went wrong. */
function firstStackOf(error: unknown): string | undefined {
  return error instanceof Error ? (firstStackOf(error.cause) ?? error.stack) : undefined;
}
