/** The baseline: any legal choice, each as likely as the next. */
import type { BotPolicy } from "./turn.ts";

export function random(): BotPolicy {
  return {
    name: "random",
    begin:
      () =>
      ({ rng, choices }) =>
        rng.pick(choices),
  };
}
