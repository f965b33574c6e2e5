/** Values, actions and field-level diffs as lines, short enough to read. */

import type { Difference, GameEvent, Json } from "../../../src/core/index.ts";
import type { Write } from "../../../src/core/internal.ts";
import type { TimedAction } from "../../../src/replay/index.ts";
import { differenceWords, type Place, portableText, shortenPair } from "../../../src/replay/internal.ts";
import { abridge, fieldKeyOf } from "./abridge.ts";
import { counted, number, plain, table } from "./words.ts";

const ENTITY_LINES = 10;
const OTHER_LINES = 10;
const FIELD_LINES = 5;
const VALUE_WIDTH = 48;

/** Entities and the rest have their own share of lines, so that a crowd of entities cannot hide an RNG stream, nor a grid its neighbours. */
export function differenceLines(all: readonly Difference[], labels = ["expected", "got"]): string[] {
  const { differences, omitted } = abridge(all, FIELD_LINES);
  const shown = [
    ...differences.filter(({ kind }) => kind === "entity").slice(0, ENTITY_LINES),
    ...differences.filter(({ kind }) => kind === "resource" || kind === "part").slice(0, OTHER_LINES),
    ...differences.filter(({ kind }) => kind === "rng" || kind === "input" || kind === "sim").slice(0, OTHER_LINES),
  ];
  const lines = table(
    shown.map((difference) => {
      const { subject, expected, actual } = wordsOf(difference);
      const [left, right] = shortenPair(expected, actual, VALUE_WIDTH);
      return [subject, `${labels[0]} ${left}`, `${labels[1]} ${right}`];
    }),
  );
  const shownFields = new Set(shown.map(fieldKeyOf));
  const crowded = omitted.filter((field) => shownFields.has(fieldKeyOf(field)));
  const hidden = crowded.reduce((left, { count }) => left - count, all.length - shown.length);
  return [
    ...lines,
    ...crowded.map((field) => `and ${number(field.count)} more in ${wordsOf(field).subject}`),
    ...(hidden > 0 ? [`and ${number(hidden)} more; --json lists ${omitted.length > 0 ? "more" : "them all"}`] : []),
  ];
}

export function valueWords(value: Json): string {
  return plain(portableText(value));
}

export function eventWords({ type, payload }: GameEvent): string {
  return payload === null ? plain(type) : `${plain(type)} ${valueWords(payload)}`;
}

export function actionWords(action: TimedAction): string {
  const { tick: _, type, name, player, ...values } = { player: 0, ...action };
  const whose = player === 0 ? [] : [`of player ${player}`];
  return [type, plain(name), ...Object.values(values).map(valueWords), ...whose].join(" ");
}

export function placeWords(place: Place): string {
  return wordsOf(place).subject.replace("  ", " ");
}

export function changeWords({ was, now, ...place }: Place & Pick<Write, "was" | "now">): string {
  const { expected, actual } = wordsOf({ ...place, expected: was, actual: now });
  return shortenPair(expected, actual, VALUE_WIDTH).join(" -> ");
}

function wordsOf(difference: Difference): ReturnType<typeof differenceWords> {
  const spell = difference.kind === "rng" ? (draws: Json): string => counted(draws as number, "draw") : portableText;
  const { subject, expected, actual } = differenceWords(difference, "terminal", spell);
  return { subject: plain(subject), expected: plain(expected), actual: plain(actual) };
}

export function eventLines(events: readonly GameEvent[]): string[] {
  const rows = events.map(({ tick, type, payload }) => [
    `tick ${number(tick)}`,
    plain(type),
    payload === null ? "" : valueWords(payload),
  ]);
  return table(rows).map((line) => line.trimEnd());
}
