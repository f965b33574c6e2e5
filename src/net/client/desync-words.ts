/** A desync in a sentence: who strayed, where, the first thing that differs, and what to do if that is not enough. */
import type { GameEvent } from "../../core/index.ts";
import { differenceWords, portableText, shortenPair } from "../../replay/internal.ts";
import { show } from "../../values/internal.ts";
import type { Desync } from "./match-api.ts";

const VALUE_WIDTH = 48;

type Found = Omit<Desync, "message">;

export function desyncWords(found: Found): string {
  const what = findingWords(found);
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

function findingWords({ tick, differences, differencesTick, events, players, strayed }: Found): string | undefined {
  function sides(expected: string, actual: string): string {
    const [left, right] = shortenPair(expected, actual, VALUE_WIDTH);
    return `${left} for ${strayed.length > 0 ? "the majority" : `player ${players[0]}`} and ${right} for player ${players[1]}`;
  }
  if (events)
    return `the states agree, and an event is ${sides(eventWords(events.expected), eventWords(events.actual))}`;
  if (differences.length === 0) return undefined;
  const { subject, expected, actual } = differenceWords(differences[0], "match");
  const when = differencesTick === tick ? "" : `at tick ${differencesTick}, `;
  const more = differences.length > 1 ? `, and ${differences.length - 1} more differ` : "";
  return `${when}${subject} is ${sides(expected, actual)}${more}`;
}

function eventWords(event: GameEvent | undefined): string {
  return event ? `${show(event.type)}${event.payload === null ? "" : ` ${portableText(event.payload)}`}` : "none";
}
