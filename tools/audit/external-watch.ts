/** Follows a game's externals through the plain run, for the faults that comparing runs cannot show. */
import type { SimReader } from "../../src/core/internal.ts";
import type { PlaybackFault, Trace } from "../../src/replay/internal.ts";
import { attempt, messageOf } from "../../src/values/internal.ts";
import type { AuditFinding, ExternalFinding } from "./finding.ts";

export class ExternalWatch {
  /** What each observed first, until it observes something else. */
  #constant: Map<string, string> | undefined;
  #ticks = 0;
  #failedSave: ExternalFinding | undefined;

  /** Call it with the first state and after each tick. */
  see(sim: SimReader): void {
    const { parts } = sim.externals;
    if (parts.length === 0) return;
    if (this.#constant) this.#ticks++;
    this.#constant ??= new Map(parts.map((part) => [part.name, JSON.stringify(part.save())]));
    for (const part of parts) {
      const first = this.#constant.get(part.name);
      if (first !== undefined && first !== JSON.stringify(part.save())) this.#constant.delete(part.name);
    }
    // If one of these writes to an external, the next tick fails. There is no telling what arguments a reading takes.
    const { diagnostics, debug } = sim.game;
    for (const read of [...diagnostics.values(), ...(debug?.readings.values() ?? [])])
      if (read.length <= 1) attempt(() => sim.readWith(read));
  }

  /** Whether every external's `save` works at this tick. */
  canSave(sim: SimReader): boolean {
    for (const part of sim.externals.parts) {
      const saved = attempt(() => part.capture());
      if (!saved.ok)
        this.#failedSave ??= { kind: "failed-save", tick: sim.tick, name: part.name, detail: messageOf(saved.error) };
    }
    return !this.#failedSave;
  }

  /** The run's faults, and what this watch saw. A crash that an outside change to an external caused is reported as that. */
  findings(faults: readonly PlaybackFault[], { firstTick, failedExternals = [] }: Trace): AuditFinding[] {
    const isWhole = this.#ticks > 0 && !faults.some(({ kind }) => kind === "crash");
    const constant = isWhole ? [...(this.#constant?.keys() ?? [])] : [];
    const changed = failedExternals.find(({ changedPath }) => changedPath !== undefined);
    return [
      ...faults.map(
        (fault): AuditFinding =>
          fault.kind === "crash" && changed
            ? { kind: "changed-external", tick: fault.tick, name: changed.name, detail: changed.changedPath }
            : fault,
      ),
      ...(this.#failedSave ? [this.#failedSave] : []),
      ...constant.map((name): AuditFinding => ({ kind: "constant-external", tick: firstTick, name })),
    ];
  }
}
