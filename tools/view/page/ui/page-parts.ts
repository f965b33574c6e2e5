/** What only a page has: the cards over its frame, and its thumbnails. */
import { type ComponentChild, h } from "preact";
import type { CrashReport } from "../../../../src/replay/internal.ts";
import type { PageFrame } from "../model/page-frame.ts";
import type { Thumbnail } from "../model/played-page.ts";
import { number } from "../model/words.ts";

const SLOTS = 12;

export function frameCards(page: PageFrame, tick: number, crash?: CrashReport): ComponentChild {
  const { stray, failure, played } = page;
  const place = played.crashedAt ? ` (${played.crashedAt})` : "";
  const card = (id: string, title: string, text: string): ComponentChild =>
    h("div", { id, class: "card bad", role: "alert" }, h("strong", null, title), h("p", null, text));
  return h(
    "div",
    { class: "frame-cards" },
    crash && card("crash", `The page threw at tick ${number(crash.tick)}`, crash.message + place),
    failure && card("lost", "The page no longer follows the timeline", failure),
    stray &&
      stray.tick <= tick &&
      card(
        "stray",
        "The page shown here has left the replay",
        `${stray.what} The timeline and the inspector show its play in ${played.browser}. If its files have changed since, run ticktape view again; if not, run ticktape audit.`,
      ),
    page.isSeeking &&
      h(
        "label",
        { id: "seeking", class: "card" },
        page.tick < 0 ? "Loading the page" : `Playing up to tick ${number(tick)}`,
        h("progress", { value: page.progress }),
      ),
  );
}

/** Each slot has the picture nearest to its middle, if one was taken within it. */
export function thumbnailLane({ thumbnails }: PageFrame, from: number, span: number): ComponentChild {
  function slot(all: readonly Thumbnail[], index: number): ComponentChild {
    const distance = ({ tick }: Thumbnail): number => Math.abs(tick - from - ((index + 0.5) * span) / SLOTS);
    const nearest = all.reduce((best, other) => (distance(other) < distance(best) ? other : best));
    if (distance(nearest) > span / SLOTS / 2) return h("i", null);
    const title = `Tick ${number(nearest.tick)}`;
    return h("img", { src: `data:image/png;base64,${nearest.png}`, alt: title, title, draggable: false });
  }
  function strip(): ComponentChild {
    if (typeof thumbnails === "string") return h("small", null, `No pictures: ${thumbnails}`);
    if (thumbnails.length === 0) return h("small", null, "Taking pictures…");
    return Array.from({ length: SLOTS }, (_, index) => slot(thumbnails, index));
  }
  return h("div", { class: "lane thumbnails" }, h("span", null, "page"), h("div", null, strip()));
}
