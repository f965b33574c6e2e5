/** What a client knows of the latest desync, and of its own run at that time. */
import type { Replay } from "../../replay/index.ts";
import type { ConfirmedRun } from "./confirmed-run.ts";
import { DesyncDiagnosis, type Notice, type RelayLine } from "./desync-diagnosis.ts";
import type { Desync } from "./match-api.ts";

export interface ReplayRange {
  readonly seconds?: number;
  readonly ofDesync?: boolean;
}

export class Desyncs {
  diagnosis: DesyncDiagnosis | undefined;
  readonly #run: ConfirmedRun;
  readonly #line: RelayLine;
  /** The previous desync's, which is reported until the current diagnosis has a result. */
  #earlier: DesyncDiagnosis | undefined;
  /** Set once the client has taken on another's state. */
  #strayedRun: Replay | undefined;

  constructor(run: ConfirmedRun, line: RelayLine) {
    this.#run = run;
    this.#line = line;
  }

  get latest(): Desync | undefined {
    return this.diagnosis?.desync ?? this.#earlier?.desync;
  }

  hear(notice: Notice): void {
    if (this.diagnosis?.isAbout(notice)) {
      this.diagnosis.reopen(notice);
      return;
    }
    this.diagnosis?.conclude();
    [this.#earlier, this.#strayedRun] = [this.diagnosis, undefined];
    this.diagnosis = new DesyncDiagnosis(notice, this.#run, this.#line);
  }

  /** Keeps a replay of this client's own run. Call it before the client loads the majority's state. */
  keepStrayedRun(): void {
    this.#strayedRun ??= this.replay();
  }

  replay({ ofDesync, ...range }: ReplayRange = {}): Replay {
    if (ofDesync && this.#strayedRun) return this.#strayedRun;
    const replay = this.#run.recording.latest(range);
    // Once the run has been given up, the states of the desync are not of it.
    const diagnosis = this.#strayedRun ? undefined : this.diagnosis;
    return diagnosis?.withKeyframes(replay) ?? replay;
  }
}
