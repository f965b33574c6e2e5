/** A confirmed run's checks, gathered into blocks for the relay. Those of the last minutes are kept, for after a broken line. */
import type { SimReader } from "../../core/internal.ts";
import { Allowance } from "../protocol/allowance.ts";
import { BEFORE_THE_SAVE, CHECK_LENGTH, CRASHED, checkText, KEPT_BLOCKS } from "../protocol/checks.ts";
import type { Checks } from "../protocol/messages.ts";

/** Well within what a relay allows, as a client that catches up has minutes of them at once. */
const [REPORTS_PER_SECOND, BYTES_PER_SECOND] = [100, 16 * 1024];

export class Reports {
  /** The first block that the relay lacks. */
  nextBlock = 0;
  readonly #blockTicks: number;
  readonly #allowance = new Allowance();
  #finished: Checks[] = [];
  #checks = "";

  constructor(blockTicks: number) {
    this.#blockTicks = blockTicks;
  }

  /** Call it with the first state, and after each tick. `check` is of the state alone. */
  ticked({ tick, journal, outcome }: SimReader, check: number): void {
    this.#checks += checkText((check ^ journal.check) >>> 0);
    if (!outcome && this.#checks.length < this.#blockTicks * CHECK_LENGTH) return;
    this.#finish(tick, { ...(journal.check !== 0 && { state: checkText(check) }), ...(outcome && { isLast: true }) });
  }

  crashed(tick: number): void {
    this.#checks += CRASHED;
    this.#finish(tick, { isLast: true });
  }

  /** The run goes on from another's state. Only a save is of a tick within a block. */
  startAfter(tick: number): void {
    this.#finished = [];
    this.#checks = BEFORE_THE_SAVE.repeat((tick + 1) % this.#blockTicks);
  }

  /** Those that the relay lacks, as far as they may be sent now. */
  take(nowMs: number): Checks[] {
    const reports: Checks[] = [];
    const first = Math.max(this.nextBlock - (this.#finished.at(0)?.block ?? 0), 0);
    for (const report of this.#finished.slice(first)) {
      if (!this.#allowance.take(Math.max(1 / REPORTS_PER_SECOND, report.checks.length / BYTES_PER_SECOND), nowMs))
        break;
      reports.push(report);
      this.nextBlock = report.block + 1;
    }
    return reports;
  }

  #finish(tick: number, more: Pick<Checks, "state" | "isLast">): void {
    this.#finished.push({ type: "checks", block: Math.floor(tick / this.#blockTicks), checks: this.#checks, ...more });
    this.#checks = "";
    // The relay may ask again for what a broken line has swallowed.
    if (this.#finished[0].block < this.nextBlock - KEPT_BLOCKS) this.#finished.shift();
  }
}
