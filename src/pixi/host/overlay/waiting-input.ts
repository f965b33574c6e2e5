/** Words for the input that waits in a pause, which say where a tick cannot take all of it. */
import type { Game } from "../../../core/index.ts";

export function describeWaiting({ actions }: Game, waiting: readonly string[]): string {
  const described = [...new Set(waiting)].map((name) => {
    const count = waiting.filter((other) => other === name).length;
    if (count === 1) return name;
    const isIntent = actions.some((action) => action.name === name && action.kind === "intent");
    return isIntent ? `${name} ×${count}` : `${name} (${count} presses as one)`;
  });
  return described.join(", ");
}
