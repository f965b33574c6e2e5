/** Compares the checks that a room's clients report. Only players can put a room in doubt: a spectator that strays is told alone. */
import { fail } from "../../core/internal.ts";
import { CHECK_LENGTH, COMPARED_BLOCKS, firstUnequal } from "../protocol/checks.ts";
import type { Mismatch } from "../protocol/messages.ts";
import type { Member } from "./member.ts";

interface Block {
  /** The first that a player reported. */
  first?: { readonly player: number; readonly checks: string };
  agreeing: number;
  /** The reports of spectators that came before it. */
  early?: Map<Member, string>;
}

export class Referee {
  /** The first between two players. Nothing is compared after it. */
  mismatch: Required<Mismatch> | undefined;
  readonly #blockTicks: number;
  readonly #blocks = new Map<number, Block>();
  /** By player. */
  readonly #nextBlocks: number[] = [];
  readonly #strays = new WeakSet<Member>();

  constructor(blockTicks: number) {
    this.#blockTicks = blockTicks;
  }

  nextBlockOf({ player }: Member): number {
    return player === null ? 0 : (this.#nextBlocks[player] ?? 0);
  }

  /** `closed` is the last frame that has closed. Returns the room's mismatch if this report is what shows it. */
  report(member: Member, index: number, checks: string, closed: number): Required<Mismatch> | undefined {
    const ticks = checks.length / CHECK_LENGTH;
    if (ticks > this.#blockTicks || index * this.#blockTicks + ticks - 1 > closed)
      fail("bad-value", "it reports checks of ticks that it cannot have run");
    if (this.mismatch || index < this.nextBlockOf(member) || index < this.#oldestAt(closed)) return undefined;
    const block = this.#blocks.get(index) ?? { agreeing: 0 };
    this.#blocks.set(index, block);
    const { player } = member;
    if (player === null) {
      if (block.first) this.#compareSpectator(member, index, checks, block.first.checks);
      else block.early = (block.early ?? new Map()).set(member, checks);
      return undefined;
    }
    this.#nextBlocks[player] = index + 1;
    block.first ??= { player, checks };
    const { first } = block;
    for (const [spectator, early] of block.early ?? []) this.#compareSpectator(spectator, index, early, first.checks);
    block.early = undefined;
    if (checks === first.checks) block.agreeing++;
    else {
      const players = [Math.min(player, first.player), Math.max(player, first.player)] as const;
      this.mismatch = { tick: this.#tickOf(index, checks, first.checks), players };
    }
    return this.mismatch;
  }

  /** The check of a block's last tick, once so many players have reported it alike. */
  agreedCheck(index: number, players: number): string | undefined {
    const { first, agreeing = 0 } = this.#blocks.get(index) ?? {};
    const isWhole = first?.checks.length === this.#blockTicks * CHECK_LENGTH;
    return isWhole && agreeing >= players && !this.mismatch ? first.checks.slice(-CHECK_LENGTH) : undefined;
  }

  forgetOld(closed: number): void {
    const oldest = this.#oldestAt(closed);
    for (const index of this.#blocks.keys()) {
      if (index >= oldest) break;
      this.#blocks.delete(index);
    }
  }

  #compareSpectator(spectator: Member, index: number, checks: string, expected: string): void {
    if (checks === expected || this.#strays.has(spectator)) return;
    this.#strays.add(spectator);
    spectator.send({ type: "mismatch", tick: this.#tickOf(index, checks, expected) });
  }

  #tickOf(index: number, a: string, b: string): number {
    return index * this.#blockTicks + firstUnequal(a, b);
  }

  #oldestAt(closed: number): number {
    return Math.floor(closed / this.#blockTicks) - COMPARED_BLOCKS;
  }
}
