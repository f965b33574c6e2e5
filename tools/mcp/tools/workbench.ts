/** What the tools share: the project as it is on disk now, and the one run. A headless run outlasts a `start` that fails. */

import { resolve } from "node:path";
import { refuseName } from "../../../src/values/internal.ts";
import type { Origin, RemoteReply, RequestOf } from "../../host/agent/remote/messages.ts";
import { listGames, type MadeBy, type OpenOptions, readProject } from "../../host/project/games.ts";
import { refuseOnPage, withoutPages } from "../../host/project/not-on-pages.ts";
import type { GameEntry, Project } from "../../host/project/project.ts";
import { ChosenRevision } from "../../host/revisions/chosen-revision.ts";
import type { OnRevision } from "../../host/revisions/package-report.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import { HeadlessGame } from "../targets/headless-game.ts";
import { headlessTarget } from "../targets/headless-target.ts";
import type { Target } from "../targets/target.ts";

export interface Run {
  readonly target: Target;
  readonly game: GameEntry;
  /** Set if it runs a commit's code: the id of the game, and what holds its files. */
  readonly revision?: { readonly id: string; readonly files: Disposable };
}

export class Workbench {
  /** Aborts when the client cancels the tool that is running. */
  cancelled = new AbortController().signal;
  readonly #options: OpenOptions;
  #run: Run | undefined;

  constructor(options: OpenOptions) {
    this.#options = options;
  }

  /** For work that ends with the running tool. */
  get options(): OpenOptions {
    return { ...this.#options, runner: this.#options.runner.with({ signal: this.cancelled }) };
  }

  get run(): Run {
    if (this.#run) return this.#run;
    throw new UsageError("no game is running; call start first");
  }

  get target(): Target {
    return this.run.target;
  }

  project(): Promise<Project> {
    return readProject(this.options);
  }

  /** The game that a client means, by its id or its module. Only a listed game is loaded. */
  async #choose(project: Project, name: string | undefined): Promise<GameEntry> {
    const games = await listGames(project, this.options.runner);
    games.expectSome();
    const ids = (): string[] => games.every().map(({ id }) => id);
    const adapted = withoutPages("mcp", project.games);
    if (name === undefined && adapted.length > 1)
      throw new UsageError(`the project has several games; give game as one of: ${ids().join(", ")}`);
    if (name === undefined) return adapted[0];
    const listed = project.games.find(({ module }) => module === resolve(name));
    const chosen = listed ?? games.loaded.find(({ id }) => id === name) ?? refuseName("game", name, ids());
    refuseOnPage("mcp", chosen);
    return chosen;
  }

  /** With no name it is the game that ran last. With no origin, a live target's run goes on as it is. */
  async start(
    project: Project,
    kind: Target["kind"],
    name: string | undefined,
    origin: Origin | undefined,
  ): Promise<RemoteReply<RequestOf<"start">>> {
    const old = this.#run;
    const game = await this.#choose(project, name ?? old?.revision?.id ?? old?.game.module);
    const openPage = async (): Promise<Target> =>
      (await import("../targets/live-target.ts")).openLiveTarget(project, game, {
        timeoutSeconds: this.#options.runner.options.timeoutSeconds,
        isPrivate: kind === "headless",
      });
    // A page takes one agent at a time. Its run stays in it, unless the browser was the server's own.
    if (kind === "live" && old?.target.kind === "live") await this.close();
    const target =
      kind === "live"
        ? await openPage()
        : headlessTarget(new HeadlessGame(game.module, this.#options.runner, () => this.cancelled), openPage);
    try {
      const reply = await target.call(kind === "live" && !origin ? { type: "status" } : { type: "start", ...origin });
      this.cancelled.throwIfAborted();
      await this.close();
      this.#run = { target, game };
      return reply;
    } catch (error) {
      await target.close();
      throw error;
    }
  }

  /** As `start`, on the code of a revision, whose files stay for as long as the run does. */
  async startOn(
    name: string,
    fixture: MadeBy,
    project: Project,
    kind: Target["kind"],
    origin: Origin,
  ): Promise<RemoteReply<RequestOf<"start">> & OnRevision> {
    using files = new DisposableStack();
    const chosen = files.use(new ChosenRevision(name, project, this.options));
    const reply = await chosen.withGameOf(fixture, async ({ root, module }, copy) => {
      const old = await readProject({ ...this.options, from: root, game: module });
      return copy.reportOf(await this.start(old, kind, module, origin));
    });
    this.#run = { ...this.run, revision: { id: fixture.game.id, files: files.move() } };
    return reply;
  }

  async close(): Promise<void> {
    const run = this.#run;
    this.#run = undefined;
    using _files = run?.revision?.files;
    await run?.target.close();
  }
}
