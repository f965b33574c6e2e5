/** How the viewer spells numbers, times and outcomes. */
import type { Json, Outcome } from "../../../../src/core/index.ts";

export function number(value: number): string {
  return value.toLocaleString("en-US");
}

/** `1:05.25` */
export function clock(ticks: number, tickRate: number): string {
  const hundredths = Math.floor((ticks * 100) / tickRate);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

/** With no more digits than a clock that moves by `stepMs` can give. */
export function milliseconds(ms: number, stepMs: number): string {
  const digits = Math.ceil(-Math.log10(Number(stepMs.toPrecision(1))));
  return `${ms.toFixed(Math.max(digits, 0))} ms`;
}

/** The items or fields of a value. `{ "$": "NaN" }` spells a number, and has none. */
export function partsOf(value: Json): [key: string | number, part: Json][] {
  if (typeof value !== "object" || value === null || Object.hasOwn(value, "$")) return [];
  return Array.isArray(value) ? [...value.entries()] : Object.entries(value);
}

/** A game may name results of its own, which are neither good nor bad. */
export function toneOf({ result }: Outcome): "good" | "bad" | "plain" {
  return result === "win" ? "good" : result === "loss" ? "bad" : "plain";
}

export function outcomeWords(outcome: Outcome | null): string {
  return outcome ? [outcome.result, outcome.cause, outcome.phase].filter(Boolean).join(" · ") : "no outcome";
}
