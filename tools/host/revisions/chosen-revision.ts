/** `--revision`: runs a replay on the code of a commit, with no need for the working tree's game to load. */
import { resolve } from "node:path";
import type { Replay } from "../../../src/replay/index.ts";
import { readFixture } from "../files/replay-or-save.ts";
import { RECORDED } from "../flags/process-options.ts";
import type { OpenOptions } from "../project/games.ts";
import type { Project } from "../project/project.ts";
import { type Refusal, refusal } from "../terminal/refusal.ts";
import { History, type Place, type Revision } from "./history.ts";
import type { OnRevision } from "./package-report.ts";
import { Checkouts, type RevisionCopy } from "./revision-copy.ts";
import type { GameLocation } from "./side.ts";

export class ChosenRevision implements Disposable {
  readonly #checkouts = new Checkouts();
  readonly #options: OpenOptions;
  readonly #now: Place;
  readonly #history: History;
  /** Absent if each replay names its own. */
  readonly #revision?: Revision;

  constructor(name: string, { root }: Project, options: OpenOptions) {
    this.#options = options;
    this.#now = { root, module: options.game && resolve(options.game) };
    this.#history = new History(this.#now);
    this.#revision = name === RECORDED ? undefined : this.#history.revision(name);
  }

  /** As `RevisionCopy.withGame`. The game's files stay until this is disposed of. */
  async withGameOf<T>(
    { game, build }: Pick<Replay, "game" | "build">,
    work: (game: GameLocation, copy: RevisionCopy) => Promise<T>,
    failureIn?: (result: T) => string | undefined,
  ): Promise<T> {
    const copy = this.#checkouts.of(this.#history, this.#revision ?? this.#history.recorded(build));
    return await copy.withGame(game.id, this.#now, this.#options, (found) => work(found, copy), failureIn);
  }

  /** For one file of a batch. Nothing that is wrong with the file or its build makes it throw. */
  async reportOn<T extends object>(
    file: string,
    work: (game: GameLocation, fixture: ReturnType<typeof readFixture>) => Promise<T>,
    failureIn: (result: T) => string | undefined,
  ): Promise<(T & OnRevision) | Refusal> {
    try {
      const fixture = readFixture(file);
      return await this.withGameOf(
        fixture.replay ?? fixture.save,
        async (game, copy) => copy.reportOf(await work(game, fixture)),
        failureIn,
      );
    } catch (error) {
      return refusal(file, error);
    }
  }

  [Symbol.dispose](): void {
    this.#checkouts[Symbol.dispose]();
  }
}
