/** Holds a match's clients to one run: it takes their checks to the referee, and deals with those who stray or send none. */
import { fail } from "../../core/internal.ts";
import { blockTicksOf } from "../protocol/checks.ts";
import type { Checks, Hello } from "../protocol/messages.ts";
import type { CatchingUp, Run } from "./catching-up.ts";
import type { DesyncRecord } from "./desync-record.ts";
import type { Member } from "./member.ts";
import { Witness } from "./witness.ts";

/** A player whose game is so far past its last checks, and has sent none for so long, sends none. */
const UNCHECKED_SECONDS = 5;
/** How long a stray has to take on a state. */
const RESTART_MS = 20_000;

export class Oversight {
  /** By player: the latest run in the seat. */
  readonly witnesses: (Witness | undefined)[] = [];
  readonly #run: Run;
  readonly #catchingUp: CatchingUp;
  readonly #desync: DesyncRecord;

  constructor(run: Run, catchingUp: CatchingUp, desync: DesyncRecord) {
    this.#run = run;
    this.#catchingUp = catchingUp;
    this.#desync = desync;
  }

  /** Gives the client its witness: the one that it had, if it still has that run. Returns why it cannot play, if it cannot. */
  admit(member: Member, { secret, resume }: Hello, nowMs: number): string | undefined {
    const { player } = member;
    const before = player === null ? undefined : this.witnesses[player];
    const witness = resume && before?.secret === secret ? before : new Witness(player, secret, before);
    if (witness !== before) this.#run.referee.retire(before);
    if (player !== null) this.witnesses[player] = witness;
    if (witness.strayedAt) witness.strayedAt = { ...witness.strayedAt, atMs: nowMs };
    member.witness = witness;
    return this.#whyNoRestart(witness);
  }

  check(member: Member, report: Checks, nowMs: number): void {
    const { referee, frames } = this.#run;
    const witness = member.witness as Witness;
    if (!referee.accept(witness, report, frames.closed, nowMs)) return;
    if (member.player === null) {
      member.unjudged.push(report);
      this.#checkSpectator(member, nowMs);
    } else {
      referee.note(witness, report, nowMs);
      this.#rule(nowMs);
    }
  }

  noteRestart(member: Member, nowMs: number): void {
    if (!member.owesRestart) fail("bad-value", "it says that it has taken on a state that it was not given");
    member.owesRestart = false;
    Object.assign(member.witness as Witness, { strayedAt: undefined, reportedAtMs: nowMs });
  }

  /** From a ping. Throws if a player's game runs on, and it sends no checks. */
  notePace(member: Member, confirmedTick: number, nowMs: number): void {
    const witness = member.witness as Witness;
    const { frames, terms } = this.#run;
    const isExcused = witness.hasEnded || witness.strayedAt !== undefined;
    witness.confirmedTick = confirmedTick;
    member.noteLag(isExcused ? 0 : (frames.closed - confirmedTick) / terms.tickRate, nowMs);
    if (isExcused || member.player === null) return;
    const uncheckedSeconds = (confirmedTick - witness.nextBlock * blockTicksOf(terms.tickRate)) / terms.tickRate;
    if (Math.min(uncheckedSeconds, (nowMs - witness.reportedAtMs) / 1000) > UNCHECKED_SECONDS)
      fail("bad-value", `it has sent no checks of its game for ${UNCHECKED_SECONDS} s`);
  }

  sweep(nowMs: number): void {
    this.#rule(nowMs);
    for (const member of this.#run.playing()) {
      if (member.player === null) this.#checkSpectator(member, nowMs);
      else this.#letGoIfAstray(member, nowMs);
    }
  }

  #rule(nowMs: number): void {
    const { referee } = this.#run;
    if (referee.hasConflicts) {
      const playing = this.#run.playing();
      const present = playing.flatMap(({ player, witness }) => (player === null ? [] : (witness as Witness)));
      for (const ruling of referee.rule(present, nowMs)) {
        if (!ruling.isRepeat) this.#desync.announce(ruling, playing, nowMs);
        for (const stray of ruling.strays) this.#catchingUp.distrust(stray);
        for (const member of playing)
          if (ruling.strays.includes(member.witness as Witness)) this.#restart(member, nowMs);
      }
    }
    this.#catchingUp.serveOffered(nowMs);
  }

  /** One that keeps straying harms nobody, and may go on watching its own game. */
  #checkSpectator(member: Member, nowMs: number): void {
    const { referee } = this.#run;
    const witness = member.witness as Witness;
    const players = Math.min(this.#run.trusted().length, 2);
    member.unjudged = member.unjudged.filter((report) => {
      const agreed = referee.agreedReport(report.block, players);
      const tick = agreed && !witness.strayedAt ? referee.partingOf(agreed, report) : undefined;
      if (tick !== undefined) {
        if (witness.restartBlock !== report.block) member.send({ type: "mismatch", tick });
        witness.stray(tick, nowMs);
        this.#restart(member, nowMs);
      }
      return !agreed && report.block >= referee.oldestBlock;
    });
    if (witness.strayedAt) member.unjudged = [];
  }

  #restart(member: Member, nowMs: number): void {
    const witness = member.witness as Witness;
    if (witness.strayedAt && !this.#whyNoRestart(witness))
      this.#catchingUp.restart(member, witness.strayedAt.tick, nowMs);
  }

  #whyNoRestart({ strayedAt, keepsStraying }: Witness): string | undefined {
    if (!strayedAt) return undefined;
    if (keepsStraying) return `its game keeps straying from the other players', last at tick ${strayedAt.tick}`;
    return this.#run.terms.canSave
      ? undefined
      : `its game strayed from the other players' at tick ${strayedAt.tick}, and cannot be saved, so it cannot take on theirs`;
  }

  /** It stays until it has given its evidence, and has had the other side's. */
  #letGoIfAstray(member: Member, nowMs: number): void {
    const witness = member.witness as Witness;
    const { strayedAt } = witness;
    if (!strayedAt || this.#desync.awaitsEvidence(nowMs)) return;
    const late = `its game strayed from the other players' at tick ${strayedAt.tick}, and it has not taken on theirs`;
    const reason = this.#whyNoRestart(witness) ?? (nowMs - strayedAt.atMs > RESTART_MS ? late : undefined);
    if (reason) this.#run.refuse(member, reason, nowMs);
  }
}
