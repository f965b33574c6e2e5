/** A desync in a sentence: who strayed, where, the first thing that differs, and what to do if that is not enough. */
import type { GameEvent, Json } from "../../core/index.ts";
import { show } from "../../core/internal.ts";
import { portableText, shortenPair } from "../../replay/internal.ts";
import type { Desync } from "./match-api.ts";

const VALUE_WIDTH = 48;

type Found = Omit<Desync, "message">;

export function desyncWords(found: Found): string {
  const what = differenceWords(found);
  const sentence = what === undefined ? placeWords(found) : `${placeWords(found)}: ${what}`;
  if (found.system === null) return `${sentence}; to look for the cause, run ticktape audit on the match's replay`;
  return what === undefined ? `${sentence}; for the fields, run ticktape diff on the two players' replays` : sentence;
}

function placeWords({ tick, system, players, strayed }: Found): string {
  const where = `at tick ${tick}${system === null ? "" : `, in the system ${show(system)}`}`;
  if (players.length === 0) return `this spectator's game left the players' ${where}`;
  if (strayed.length === 0) return `the games of players ${players[0]} and ${players[1]} parted ${where}`;
  const whose =
    strayed.length === 1
      ? `the game of player ${strayed[0]}`
      : `the games of players ${strayed.slice(0, -1).join(", ")} and ${strayed.at(-1)}`;
  return `${whose} strayed from the majority's ${where}`;
}

function differenceWords({ tick, differences, differencesTick, events, players, strayed }: Found): string | undefined {
  function sides(expected: string, actual: string): string {
    const [left, right] = shortenPair(expected, actual, VALUE_WIDTH);
    return `${left} for ${strayed.length > 0 ? "the majority" : `player ${players[0]}`} and ${right} for player ${players[1]}`;
  }
  if (events)
    return `the states agree, and an event is ${sides(eventWords(events.expected), eventWords(events.actual))}`;
  if (differences.length === 0) return undefined;
  const [{ kind, entity, path, expected, actual }] = differences;
  const subject = kind === "entity" ? `entity ${entity} ${path}` : kind === "rng" ? `rng ${show(path)}` : path;
  const when = differencesTick === tick ? "" : `at tick ${differencesTick}, `;
  const more = differences.length > 1 ? `, and ${differences.length - 1} more differ` : "";
  return `${when}${subject.trimEnd()} is ${sides(valueWords(expected), valueWords(actual))}${more}`;
}

function valueWords(value: Json | undefined): string {
  return value === undefined ? "none" : portableText(value);
}

function eventWords(event: GameEvent | undefined): string {
  return event ? `${show(event.type)}${event.payload === null ? "" : ` ${valueWords(event.payload)}`}` : "none";
}
