/** Buttons. One that was clicked gives up the focus, so that Space goes on meaning play. */
import { type ComponentChild, h, type VNode } from "preact";
import { COMMANDS } from "../shortcuts.ts";
import type { Viewer } from "../viewer.ts";

export function button(content: ComponentChild, run: (event: MouseEvent) => void, props: object = {}): VNode {
  function onClick(event: MouseEvent): void {
    if (event.detail > 0) (event.currentTarget as HTMLElement).blur();
    run(event);
  }
  return h("button", { type: "button", onClick, ...props }, content) as VNode;
}

export function commandButton(
  viewer: Viewer,
  id: keyof typeof COMMANDS,
  content: ComponentChild,
  props: object = {},
): VNode {
  const { key, label, run } = COMMANDS[id];
  const name = typeof content === "string" && content.length > 1 ? undefined : label;
  return button(content, () => run(viewer), { id, title: `${label} (${key})`, "aria-label": name, ...props });
}
