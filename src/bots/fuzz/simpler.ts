/** Plainer forms of an action, plainest first. None leads back to an earlier one, so simplifying ends. */
import type { Game, Intent, Json, JsonObject } from "../../core/index.ts";
import { declarationOf } from "../../core/internal.ts";
import type { TimedAction } from "../../replay/index.ts";

/** Some may not fit their field. The search passes over those. */
export function simplerThan(game: Game, action: TimedAction): TimedAction[] {
  if (action.type === "pose") return simplerItems(action.args).map((args) => ({ ...action, args }));
  const simpler: TimedAction[] = action.player > 0 ? [{ ...action, player: 0 }] : [];
  switch (action.type) {
    case "axis": {
      const values = Math.abs(action.value) < 1 && action.value !== 0 ? [Math.sign(action.value)] : [];
      return [...simpler, ...values.map((value) => ({ ...action, value }))];
    }
    case "pointer":
      return [
        ...simpler,
        ...simplerNumbers(action.x).map((x) => ({ ...action, x })),
        ...simplerNumbers(action.y).map((y) => ({ ...action, y })),
      ];
    case "intent":
      for (const { name, field } of slotsOf(game, action.name)) {
        const now = action.payload[name];
        const values = field.options?.slice(0, 1).filter((first) => first !== now) ?? simplerValues(now);
        for (const value of values) simpler.push({ ...action, payload: { ...action.payload, [name]: value } });
      }
      return simpler;
    default:
      return simpler;
  }
}

/** As it would be had one entity fewer been spawned. The same object if it names none. */
export function withEarlierEntities(game: Game, action: TimedAction): TimedAction {
  if (action.type !== "intent") return action;
  const earlier = slotsOf(game, action.name)
    .filter(({ name, field }) => field.kind === "entity" && (action.payload[name] as number) > 1)
    .map(({ name }) => [name, (action.payload[name] as number) - 1]);
  return earlier.length > 0 ? { ...action, payload: { ...action.payload, ...Object.fromEntries(earlier) } } : action;
}

function slotsOf(game: Game, intent: string): Intent["shape"]["slots"] {
  return (declarationOf(game, intent, "intent") as Intent).shape.slots;
}

function simplerValues(value: Json | undefined): Json[] {
  if (typeof value === "number") return simplerNumbers(value);
  if (typeof value === "string") return value === "" ? [] : [""];
  if (typeof value !== "object" || value === null) return value ? [false] : [];
  if (Array.isArray(value)) return [...value.map((_, index) => value.toSpliced(index, 1)), ...simplerItems(value)];
  return Object.entries(value).flatMap(([key, item]) =>
    simplerValues(item).map((simpler) => ({ ...(value as JsonObject), [key]: simpler })),
  );
}

function simplerItems(items: readonly Json[]): Json[][] {
  return items.flatMap((item, index) => simplerValues(item).map((simpler) => items.with(index, simpler)));
}

/** Whole numbers from 0 toward the value, halving the distance each time, as a binary search would try them. */
function simplerNumbers(value: number): number[] {
  const whole = Math.trunc(value) + 0;
  const numbers = new Set([0, Math.sign(whole)]);
  for (let step = whole; step !== 0; step = Math.trunc(step / 2)) numbers.add(whole - step);
  return [...numbers.add(whole)].filter((number) => number !== value);
}
