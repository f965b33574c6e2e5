/**
 * Buttons. One that was clicked gives up the focus, so that Space goes on meaning play. A double click is one action,
 * even if the first click has put another button under the pointer.
 */
import { type ComponentChild, h, type VNode } from "preact";
import { COMMANDS } from "../model/shortcuts.ts";
import type { Viewer } from "../model/viewer.ts";

export interface ButtonProps {
  /** Each of several quick clicks counts, as for a step. */
  readonly repeats?: boolean;
  readonly [attribute: string]: unknown;
}

export function button(content: ComponentChild, run: (event: MouseEvent) => void, props: ButtonProps = {}): VNode {
  const { repeats, ...attributes } = props;
  function onClick(event: MouseEvent): void {
    if (event.detail > 0) (event.currentTarget as HTMLElement).blur();
    if (event.detail <= 1 || repeats) run(event);
  }
  return h("button", { type: "button", onClick, ...attributes }, content) as VNode;
}

export function commandButton(
  viewer: Viewer,
  id: keyof typeof COMMANDS,
  content: ComponentChild,
  props: ButtonProps = {},
): VNode {
  const { key, label, run } = COMMANDS[id];
  const name = typeof content === "string" && content.length > 1 ? undefined : label;
  return button(content, () => run(viewer), { id, title: `${label} (${key})`, "aria-label": name, ...props });
}
