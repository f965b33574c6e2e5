/** Holds a match's clients to one run: it takes their checks to the referee, and deals with those who stray or send none. */
import { fail } from "../../values/internal.ts";
import { blockTicksOf } from "../protocol/checks.ts";
import type { Checks, Hello } from "../protocol/messages.ts";
import type { CatchingUp, MatchContext } from "./catching-up.ts";
import { ClientRun } from "./client-run.ts";
import type { Member } from "./member.ts";

/** A player whose game is so far past its last checks, and has sent none for so long, sends none. */
const UNCHECKED_SECONDS = 5;
/** How long a client that has strayed is given to load the majority's state. */
const RESTART_MS = 20_000;

export class Oversight {
  /** By player: the latest run in the seat. */
  readonly runs: (ClientRun | undefined)[] = [];
  readonly #match: MatchContext;
  readonly #catchingUp: CatchingUp;

  constructor(match: MatchContext, catchingUp: CatchingUp) {
    this.#match = match;
    this.#catchingUp = catchingUp;
  }

  /** Sets `member.run`: a client that resumes keeps its run, and any other starts a new one. Returns why it cannot play, if it cannot. */
  admit(member: Member, { secret, resume }: Hello, nowMs: number): string | undefined {
    const { player } = member;
    const before = player === null ? undefined : this.runs[player];
    const run = resume && before?.secret === secret ? before : new ClientRun(player, secret, before);
    if (run !== before) this.#match.referee.retire(before);
    if (player !== null) this.runs[player] = run;
    if (run.strayedAt) run.strayedAt = { ...run.strayedAt, atMs: nowMs };
    member.run = run;
    return this.#whyNoRestart(run);
  }

  check(member: Member, report: Checks, nowMs: number): void {
    const { referee, frames } = this.#match;
    const run = member.run as ClientRun;
    if (!referee.accept(run, report, frames.closed, nowMs)) return;
    if (member.player === null) {
      member.unjudged.push(report);
      this.#checkSpectator(member, nowMs);
    } else {
      referee.note(run, report, nowMs);
      this.#rule(nowMs);
    }
  }

  noteRestart(member: Member, nowMs: number): void {
    if (!member.owesRestart) fail("bad-value", "it says that it has taken on a state that it was not given");
    member.owesRestart = false;
    Object.assign(member.run as ClientRun, { strayedAt: undefined, reportedAtMs: nowMs });
  }

  /** From a ping. Throws if a player's game runs on, and it sends no checks. */
  notePace(member: Member, confirmedTick: number, nowMs: number): void {
    const run = member.run as ClientRun;
    const { frames, terms } = this.#match;
    const isExcused = run.hasEnded || run.strayedAt !== undefined;
    run.confirmedTick = confirmedTick;
    member.noteLag(isExcused ? 0 : (frames.closed - confirmedTick) / terms.tickRate, nowMs);
    if (isExcused || member.player === null) return;
    const uncheckedSeconds = (confirmedTick - run.nextBlock * blockTicksOf(terms.tickRate)) / terms.tickRate;
    if (Math.min(uncheckedSeconds, (nowMs - run.reportedAtMs) / 1000) > UNCHECKED_SECONDS)
      fail("bad-value", `it has sent no checks of its game for ${UNCHECKED_SECONDS} s`);
  }

  sweep(nowMs: number): void {
    this.#rule(nowMs);
    for (const member of this.#match.playing()) {
      if (member.player === null) this.#checkSpectator(member, nowMs);
      else this.#letGoIfAstray(member, nowMs);
    }
  }

  #rule(nowMs: number): void {
    const { referee, desync, states } = this.#match;
    if (referee.hasConflicts) {
      const playing = this.#match.playing();
      const present = playing.flatMap(({ player, run }) => (player === null ? [] : (run as ClientRun)));
      for (const ruling of referee.rule(present, nowMs)) {
        if (!ruling.isRepeat) desync.announce(ruling, playing, nowMs);
        for (const stray of ruling.strays) states.distrust(stray);
        for (const member of playing) if (ruling.strays.includes(member.run as ClientRun)) this.#restart(member, nowMs);
      }
    }
    this.#catchingUp.serveOffered(nowMs);
  }

  /** One that keeps straying harms nobody, and may go on watching its own game. */
  #checkSpectator(member: Member, nowMs: number): void {
    const { referee } = this.#match;
    const run = member.run as ClientRun;
    const players = Math.min(this.#match.trusted().length, 2);
    member.unjudged = member.unjudged.filter((report) => {
      const agreed = referee.agreedReport(report.block, players);
      const tick = agreed && !run.strayedAt ? referee.partingOf(agreed, report) : undefined;
      if (tick !== undefined) {
        if (run.restartBlock !== report.block) member.send({ type: "mismatch", tick });
        run.stray(tick, nowMs);
        this.#restart(member, nowMs);
      }
      return !agreed && report.block >= referee.oldestBlock;
    });
    if (run.strayedAt) member.unjudged = [];
  }

  #restart(member: Member, nowMs: number): void {
    const run = member.run as ClientRun;
    if (run.strayedAt && !this.#whyNoRestart(run)) this.#catchingUp.restart(member, run.strayedAt.tick, nowMs);
  }

  #whyNoRestart({ strayedAt, keepsStraying }: ClientRun): string | undefined {
    if (!strayedAt) return undefined;
    if (keepsStraying) return `its game keeps straying from the other players', last at tick ${strayedAt.tick}`;
    return this.#match.terms.canSave
      ? undefined
      : `its game strayed from the other players' at tick ${strayedAt.tick}, and cannot be saved, so it cannot take on theirs`;
  }

  /** It stays until it has given its evidence, and has had the other side's. */
  #letGoIfAstray(member: Member, nowMs: number): void {
    const run = member.run as ClientRun;
    const { strayedAt } = run;
    if (!strayedAt || this.#match.desync.awaitsEvidence(nowMs)) return;
    const late = `its game strayed from the other players' at tick ${strayedAt.tick}, and it has not taken on theirs`;
    const reason = this.#whyNoRestart(run) ?? (nowMs - strayedAt.atMs > RESTART_MS ? late : undefined);
    if (reason) this.#match.refuse(member, reason, nowMs);
  }
}
