/**
 * The moves that the player has clicked and the game has yet to take. It takes one a tick, so clicks that come faster,
 * as they do in a pause, wait here, and each still means the card that was clicked.
 */
import type { RenderContext } from "ticktape/pixi";
import type deck from "../game.ts";
import { Piles } from "../state.ts";

/** A slot, as the cards lie now, or the end of the day. */
export type Move = number | "sleep";

export interface Moves {
  add(move: Move): void;
  /** From 1, or 0 for a move that is not waiting. */
  placeOf(move: Move): number;
  /** Sends the next move, if a tick has taken the last. */
  advance(jumped: boolean): void;
}

export function createMoves({ sim, dispatch, takesInput }: RenderContext<typeof deck>): Moves {
  let waiting: Move[] = [];
  /** How things stood when the first of them was sent. */
  let sent = { tick: 0, hand: "", played: "" };

  function sendFirst(): void {
    const { hand, played } = sim.world.resource(Piles);
    sent = { tick: sim.tick, hand, played };
    if (waiting[0] === "sleep") dispatch("sleep");
    else dispatch("choose", { slot: waiting[0] });
  }

  /** The moves after the first, with the slots that their cards have now. */
  function remaining([taken, ...rest]: Move[]): Move[] {
    const { hand, played, offer } = sim.world.resource(Piles);
    if (offer || taken === "sleep") return [];
    if (hand === sent.hand && played === sent.played) return rest;
    // A key has made some other move, so these are no longer the cards that were clicked.
    if (played !== sent.played + sent.hand[taken]) return [];
    return rest.map((move) => (move !== "sleep" && move > taken ? move - 1 : move));
  }

  return {
    add(move) {
      // After a reward or a night there are other cards, which the player has not seen.
      const isClosed = waiting.length > 0 && (waiting.includes("sleep") || sim.world.resource(Piles).offer !== "");
      if (!takesInput() || isClosed || waiting.includes(move)) return;
      if (waiting.push(move) === 1) sendFirst();
    },
    placeOf: (move) => waiting.indexOf(move) + 1,
    advance(jumped) {
      if (jumped || !takesInput()) waiting = [];
      if (waiting.length === 0 || sim.tick === sent.tick) return;
      waiting = remaining(waiting);
      if (waiting.length > 0) sendFirst();
    },
  };
}
