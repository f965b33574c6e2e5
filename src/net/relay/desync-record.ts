/** A room's latest desync, with the evidence that its two players gave. Whoever comes later is told all of it. */
import { fail } from "../../values/internal.ts";
import { type Evidence, PIECES_OF_EVIDENCE, type RelayMessage } from "../protocol/messages.ts";
import type { ClientRun } from "./client-run.ts";
import type { Member } from "./member.ts";
import type { Ruling } from "./referee.ts";

/** How long clients wait for evidence. */
const PATIENCE_MS = 10_000;

export class DesyncRecord {
  readonly #maxPieceBytes: number;
  #ruling: Ruling | undefined;
  #ruledAtMs = 0;
  /** The messages that have been passed on, by player and piece. One that was too large to keep is empty. */
  readonly #evidence = new Map<string, string>();

  constructor(maxPieceBytes: number) {
    this.#maxPieceBytes = maxPieceBytes;
  }

  get bytes(): number {
    let bytes = 0;
    for (const { length } of this.#evidence.values()) bytes += length;
    return bytes;
  }

  awaitsEvidence(nowMs: number): boolean {
    const isWhole = this.#evidence.size === 2 * PIECES_OF_EVIDENCE;
    return this.#ruling !== undefined && !isWhole && nowMs - this.#ruledAtMs < PATIENCE_MS;
  }

  announce(ruling: Ruling, members: readonly Member[], nowMs: number): void {
    const isSameCase = this.#ruling?.tick === ruling.tick && ruling.parties.every((one) => this.#isParty(one));
    if (!isSameCase) this.#evidence.clear();
    [this.#ruling, this.#ruledAtMs] = [ruling, nowMs];
    for (const member of members) this.tell(member);
  }

  tell(member: Member): void {
    if (!this.#ruling) return;
    const { tick, players, strayed } = this.#ruling;
    const isAsked = this.#isParty(member.run);
    // Evidence of the desync before may still be on its way.
    if (isAsked) member.owedEvidence = Math.min(member.owedEvidence + PIECES_OF_EVIDENCE, 2 * PIECES_OF_EVIDENCE);
    member.send({ type: "mismatch", tick, players, strayed, isAsked });
    for (const text of this.#evidence.values()) if (text !== "") member.connection.send(text);
  }

  /** A player who returns is asked again, but the others get each piece only once. */
  passOn(from: Member, { tick, piece, packed }: Evidence, members: readonly Member[]): void {
    if (from.owedEvidence === 0) fail("bad-value", "it sent evidence that nobody asked for");
    from.owedEvidence--;
    const player = from.player as number;
    const key = `${player} ${piece}`;
    if (tick !== this.#ruling?.tick || !this.#isParty(from.run) || this.#evidence.has(key)) return;
    const text = JSON.stringify({ type: "evidence", player, tick, piece, packed } satisfies RelayMessage);
    this.#evidence.set(key, text.length <= this.#maxPieceBytes ? text : "");
    for (const member of members) member.connection.send(text);
  }

  #isParty(run: ClientRun | undefined): boolean {
    return this.#ruling?.parties.some((party) => party === run) === true;
  }
}
