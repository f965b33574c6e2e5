/** `--revision`: runs a replay on the code of a commit, with no need for the working tree's game to load. */
import { resolve } from "node:path";
import type { Replay } from "../../../src/replay/index.ts";
import { readFixture } from "../files/replay-or-save.ts";
import { RECORDED } from "../flags/process-options.ts";
import type { OpenOptions } from "../project/games.ts";
import type { Project } from "../project/project.ts";
import { type Refusal, refusal } from "../terminal/refusal.ts";
import { Checkouts, type Place, repositoryWith } from "./checkouts.ts";
import { History } from "./history.ts";
import type { OnRevision } from "./package-report.ts";
import type { RevisionCopy } from "./revision-copy.ts";
import type { GameLocation } from "./side.ts";

export class ChosenRevision implements Disposable {
  readonly #checkouts = new Checkouts();
  readonly #options: OpenOptions;
  readonly #now: Place;
  readonly #repository: string;
  readonly #history: History;
  /** Absent if each replay names its own. */
  readonly #commit?: string;

  constructor(name: string, { root }: Project, options: OpenOptions) {
    this.#options = options;
    this.#now = { root, module: options.game && resolve(options.game) };
    this.#repository = repositoryWith(this.#now);
    this.#history = new History(this.#repository);
    this.#commit = name === RECORDED ? undefined : this.#history.revision(name).commit;
  }

  /** As `Checkout.withGame`. The game's files stay until this is disposed of. */
  async withGameOf<T>(
    { game, build }: Pick<Replay, "game" | "build">,
    work: (game: GameLocation, copy: RevisionCopy) => Promise<T>,
    failureIn?: (result: T) => string | undefined,
  ): Promise<T> {
    const checkout = this.#checkouts.of(this.#repository, this.#commit ?? this.#history.recorded(build).commit);
    return await checkout.withGame(game.id, this.#now, this.#options, (found) => work(found, checkout.copy), failureIn);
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
