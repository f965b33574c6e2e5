/** The cards over the picture: what the game's code threw, and how a page's frame is doing. */
import { type ComponentChild, h } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CrashReport } from "../../../../src/replay/internal.ts";
import { type Origin, originsOf } from "../../../host/pages/source-stack.ts";
import type { PageFrame } from "../model/page-frame.ts";
import type { Failure } from "../model/screen.ts";
import { number } from "../model/words.ts";

const UNKNOWN =
  "No file and line are known here. For them, run ticktape verify or ticktape view in the game's project.";

/** Nothing, until they have been looked up. */
export function useOrigins(stack: string | undefined): Origin[] | undefined {
  const [found, setFound] = useState<{ readonly stack?: string; readonly origins: Origin[] }>();
  useEffect(() => void originsOf(stack).then((origins) => setFound({ stack, origins })), [stack]);
  return found?.stack === stack ? found?.origins : undefined;
}

/** With a stack, it says where in the game's own files. */
export function FailureCard({ id, title, message, stack }: Failure & { readonly id: string }): ComponentChild {
  const places = useOrigins(stack)?.map(({ place }) => `at ${place}`);
  return h(
    "div",
    { id, class: "card bad", role: "alert" },
    h("strong", null, title),
    h("p", null, message),
    stack !== undefined && places && h("pre", null, places.join("\n") || UNKNOWN),
  );
}

export function frameCards(page: PageFrame, tick: number, crash?: CrashReport): ComponentChild {
  const { stray, failure, played } = page;
  const place = played.crashedAt ? ` (${played.crashedAt})` : "";
  const card = (id: string, title: string, message: string): ComponentChild => h(FailureCard, { id, title, message });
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
