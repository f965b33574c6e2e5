/** What the dev page tells its user, as text. Each topic shows one notice at a time, and only good news fades. */

const GOOD_NEWS_MS = 8000;

export type Topic = "build" | "error" | "address" | "crash" | "resume" | "fixture" | "save" | "replay";

export interface Notice {
  readonly tone: "good" | "busy" | "warning" | "bad";
  readonly title: string;
  readonly detail?: string;
  readonly choice?: { readonly label: string; choose(): void };
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export function dismiss(topic: Topic): void {
  document.getElementById(`notice-${topic}`)?.remove();
}

export function notify(topic: Topic, { tone, title, detail, choice }: Notice): HTMLElement {
  const box = Object.assign(document.createElement("div"), { id: `notice-${topic}`, className: `notice ${tone}` });
  const add = (tag: "strong" | "pre" | "button", textContent: string): HTMLElement =>
    box.appendChild(Object.assign(document.createElement(tag), { textContent }));
  add("strong", title);
  Object.assign(add("button", "×"), { className: "close", ariaLabel: "Dismiss", onclick: () => box.remove() });
  if (detail) add("pre", detail);
  if (choice) Object.assign(add("button", choice.label), { className: "choice", onclick: choice.choose });
  dismiss(topic);
  byId("notices").append(box);
  if (tone === "good") setTimeout(() => box.remove(), GOOD_NEWS_MS);
  return box;
}
