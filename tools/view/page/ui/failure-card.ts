/** What the game's code threw, and where in the game's own files. */
import { type ComponentChild, h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sourceStack } from "../../../host/pages/source-stack.ts";
import type { Failure } from "../screen.ts";

const UNKNOWN =
  "No file and line are known here. For them, run ticktape verify or ticktape view in the game's project.";

export function FailureCard({ id, title, message, stack }: Failure & { readonly id: string }): ComponentChild {
  const [found, setFound] = useState<{ readonly stack?: string; readonly places: readonly string[] }>();
  useEffect(() => void sourceStack(stack).then((places) => setFound({ stack, places })), [stack]);
  const places = stack !== undefined && found?.stack === stack && found.places.map((place) => `at ${place}`);
  return h(
    "div",
    { id, class: "card bad", role: "alert" },
    h("strong", null, title),
    h("p", null, message),
    places && h("pre", null, places.join("\n") || UNKNOWN),
  );
}
