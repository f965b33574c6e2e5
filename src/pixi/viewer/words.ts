/** How the viewer spells numbers, times and values. */
import type { Json } from "../../core/json-value.ts";
import type { Outcome } from "../../core/state/outcome.ts";

const MAX_VALUE_LENGTH = 2000;

export function number(value: number): string {
  return value.toLocaleString("en-US");
}

/** `1:05.25` */
export function clock(ticks: number, tickRate: number): string {
  const hundredths = Math.floor((ticks * 100) / tickRate);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

/** In full precision, because a divergence may be in the last digit. */
export function spell(value: Json | undefined): string {
  if (value === undefined) return "none";
  const text = JSON.stringify(value).replace(/\{"\$":"(-0|NaN|-?Infinity)"\}/g, "$1");
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

export function outcomeWords(outcome: Outcome | null): string {
  return outcome ? [outcome.result, outcome.cause, outcome.phase].filter(Boolean).join(" · ") : "no outcome";
}
