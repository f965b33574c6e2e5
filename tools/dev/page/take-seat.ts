/** Gets a dev page its own seat in a match, whichever window loads first, and the same seat again after a reload. */
import type { Game, SimOptions } from "../../../src/core/index.ts";
import { completeConfig, givenNamesOf } from "../../../src/core/internal.ts";
import { type JoinOptions, joinRoom, type Match } from "../../../src/pixi/host/net/index.ts";
import { attempt, TicktapeError } from "../../../src/values/internal.ts";
import { PLAYERS, type Place } from "./match-address.ts";

/** The config with `players` at 2, if the game has such a field and it allows that. */
export function configForTwo(game: Game, { config }: SimOptions): SimOptions["config"] {
  const own = completeConfig(game, config);
  if (!Object.hasOwn(own, "players")) return undefined;
  const given = [...new Set([...givenNamesOf(own), "players"])];
  const changed = attempt(() => completeConfig(game, { ...own, players: PLAYERS }, given));
  return changed.ok ? changed.value : undefined;
}

export interface Seat {
  readonly match: Match;
  /** Whether an edit has ended the match that this window was in. */
  readonly isAfterEdit: boolean;
  /** After this, the window does not try to return. */
  giveUp(): void;
}

interface Ticket {
  readonly round: number;
  readonly build: string;
  /** Of a seat that has not been given up. */
  readonly secret?: string;
}

/**
 * Nothing, if this window's match is over: in a new room it would wait for a player who does not come.
 * Each build has its own room: two windows with different rules must not meet.
 */
export async function takeSeat(
  game: Game,
  run: SimOptions,
  place: Place,
  round: number,
  build: string,
): Promise<Seat | undefined> {
  const options: JoinOptions = {
    ...run,
    url: new URL(`relay?${new URLSearchParams({ match: place.id })}`, location.href),
    room: [place.id, round, build].join(" "),
    players: PLAYERS,
    seat: place.player,
    build,
  };
  const ticket: Ticket | null = JSON.parse(localStorage.getItem(keyOf(place)) ?? "null");
  const isSameRound = ticket?.round === round;
  const secret = isSameRound && ticket.build === build ? ticket.secret : undefined;
  const match = await (secret ? returnTo(game, options, secret) : joinRoom(game, options));
  if (!match) return undefined;
  // Unlike `sessionStorage`, it outlives a window that is closed.
  const keep = (kept: Ticket): void => localStorage.setItem(keyOf(place), JSON.stringify(kept));
  keep({ round, build, secret: match.secret });
  return { match, isAfterEdit: isSameRound && ticket.build !== build, giveUp: () => keep({ round, build }) };
}

export function forgetSeats(id: string): void {
  for (let player = 0; player < PLAYERS; player++) localStorage.removeItem(keyOf({ id, player }));
}

function keyOf({ id, player }: Place): string {
  return `ticktape-seat ${id} ${player}`;
}

/** Nothing, if that match is over. */
function returnTo(game: Game, options: JoinOptions, secret: string): Promise<Match | undefined> {
  return joinRoom(game, { ...options, secret }).catch((error) => {
    if (error instanceof TicktapeError && error.code === "relay-refused") return undefined;
    throw error;
  });
}
