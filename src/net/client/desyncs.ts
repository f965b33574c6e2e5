/** What a client knows of the latest desync, and of its own run at that time. */
import type { Replay } from "../../replay/index.ts";
import type { ConfirmedRun } from "./confirmed-run.ts";
import { type Inquirer, Inquiry, type Notice } from "./inquiry.ts";
import type { Desync } from "./match-api.ts";

export interface ReplayRange {
  readonly seconds?: number;
  readonly ofDesync?: boolean;
}

export class Desyncs {
  inquiry: Inquiry | undefined;
  readonly #run: ConfirmedRun;
  readonly #inquirer: Inquirer;
  /** It stands until the next inquiry is through. */
  #earlier: Inquiry | undefined;
  /** Set once the client has taken on another's state. */
  #strayedRun: Replay | undefined;

  constructor(run: ConfirmedRun, inquirer: Inquirer) {
    this.#run = run;
    this.#inquirer = inquirer;
  }

  get latest(): Desync | undefined {
    return this.inquiry?.desync ?? this.#earlier?.desync;
  }

  hear(notice: Notice): void {
    if (this.inquiry?.isAbout(notice)) {
      this.inquiry.reopen(notice);
      return;
    }
    this.inquiry?.conclude();
    [this.#earlier, this.#strayedRun] = [this.inquiry, undefined];
    this.inquiry = new Inquiry(notice, this.#run, this.#inquirer);
  }

  /** Call it before the run is given up for the majority's. It is the evidence. */
  keepStrayedRun(): void {
    this.#strayedRun ??= this.replay();
  }

  replay({ ofDesync, ...range }: ReplayRange = {}): Replay {
    if (ofDesync && this.#strayedRun) return this.#strayedRun;
    const replay = this.#run.recording.latest(range);
    // Once the run has been given up, the states of the desync are not of it.
    const inquiry = this.#strayedRun ? undefined : this.inquiry;
    return inquiry?.withKeyframes(replay) ?? replay;
  }
}
