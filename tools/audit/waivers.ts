/** The config's waivers: which finding each covers, and which of them an audit has needed. */
import { show } from "../../src/values/internal.ts";
import type { AuditWaiver } from "../host/project/config.ts";
import type { Games } from "../host/project/games.ts";
import { packageOf } from "../host/project/sources.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { AuditFinding } from "./finding.ts";

export function covers(waiver: AuditWaiver, finding: AuditFinding): boolean {
  if (finding.kind !== waiver.finding || finding.name !== waiver.name) return false;
  return finding.kind !== "hidden-input" || packageOf(finding.frames[0]) === waiver.package;
}

export class Waivers {
  readonly needed = new Set<AuditWaiver>();
  readonly #all: readonly AuditWaiver[];
  /** For each game, whether every audit of it got far enough to tell what it needs. */
  readonly #isKnown = new Map<string, boolean>();

  constructor(all: readonly AuditWaiver[] = []) {
    this.#all = all;
  }

  /** `games` must be all that the config lists. */
  expectGames({ loaded, failures }: Games): void {
    const ids = loaded.map(({ id }) => id);
    const index = this.#all.findIndex(({ game }) => !ids.includes(game));
    if (index < 0 || failures.length > 0) return;
    throw new UsageError(
      `audit.waivers[${index}].game: no game has the id ${show(this.#all[index].game)}; use one of: ${ids.join(", ")}`,
    );
  }

  of(game: string): AuditWaiver[] {
    return this.#all.filter((waiver) => waiver.game === game);
  }

  noteAudit(game: string, isFinished: boolean): void {
    this.#isKnown.set(game, isFinished && this.#isKnown.get(game) !== false);
  }

  /** Those of the audited games that waived nothing. */
  unneeded(): AuditWaiver[] {
    return this.#all.filter((waiver) => this.#isKnown.get(waiver.game) && !this.needed.has(waiver));
  }
}
