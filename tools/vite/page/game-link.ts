/** One game's line to the dev server. It lasts as long as the page, and acts on the newest session that is mounted. */

import type { Session } from "../../../src/pixi/host/index.ts";
import { fail } from "../../../src/values/internal.ts";
import { APP_SOCKET } from "../../dev/page/app-paths.ts";
import { carryOn, putAside, runOf } from "../../dev/page/carry-on.ts";
import { Connection } from "../../dev/page/connection.ts";
import { createKeeper, type Keeper, type KeptRun } from "../../dev/page/kept-run.ts";
import { dismiss, notify, showError } from "../../dev/page/notices.ts";
import { saveAsFixture, withReplay } from "../../dev/page/save-run.ts";
import { type CommandRunner, createCommandRunner } from "../../host/agent/page/run-command.ts";

const OFFLINE =
  "the page has no line to ticktape; open it at localhost on the machine that runs Vite, and see what Vite has printed";
const UNMOUNTED: CommandRunner = () => fail("bad-call", "the page has unmounted the game");

export class GameLink {
  readonly #mounted = new Map<Session, CommandRunner>();
  readonly #keeper: Keeper;
  readonly #connection: Connection;
  #caughtUp = Promise.resolve();
  #noted: KeptRun | undefined;

  constructor(game: string, tab: string, reload: () => void) {
    // The history entry belongs to the page's router.
    const place = `ticktape-run ${game}`;
    this.#keeper = createKeeper({
      get: () => JSON.parse(sessionStorage.getItem(place) ?? "null"),
      set: (key) => sessionStorage.setItem(place, JSON.stringify(key)),
    });
    let version: string | undefined;
    this.#connection = new Connection({
      path: `${APP_SOCKET}?${new URLSearchParams({ game, tab })}`,
      offline: OFFLINE,
      runner: () => this.#caughtUp.then(() => [...this.#mounted.values()].at(-1) ?? UNMOUNTED),
      told(message) {
        if (message.type === "refused") showError("error", "ticktape cannot serve this page", message.error);
        else if (message.type === "broken")
          notify("build", { tone: "bad", title: "The game does not build in Bun", detail: message.error });
        else if (message.type === "agent") {
          if (message.isAttached) notify("agent", { tone: "warning", title: "An agent is attached" });
          else dismiss("agent");
        } else if (message.type === "built") {
          version ??= message.version;
          // Vite reloads nothing if a component accepts the edit, and the session would play on with the old rules.
          if (message.version === version) dismiss("build");
          else reload();
        }
      },
    });
  }

  get session(): Session | undefined {
    return [...this.#mounted.keys()].at(-1);
  }

  add(session: Session): void {
    this.#mounted.set(session, createCommandRunner(session, this.#connection.tell));
    session.picture.signal.addEventListener("abort", () => this.#mounted.delete(session));
    if (session.match) return;
    const run = this.#noted;
    this.#caughtUp = this.#caughtUp
      .then(() => this.#takeOver(session, run))
      .catch((error) => showError("resume", "The run from before the edit cannot be read", error));
  }

  saveFixture(): void {
    if (this.session) withReplay(this.session, (replay) => void saveAsFixture(this.#connection, { replay }));
  }

  leaveMatches(): void {
    for (const { match } of this.#mounted.keys()) match?.leave();
  }

  /** Until `forgetRun`, a new session takes over the run as it is now. */
  noteRun(): void {
    this.#noted = this.#local && runOf(this.#local);
  }

  forgetRun(): void {
    this.#noted = undefined;
  }

  /** Keeps the run for the next page. */
  async putAside(): Promise<void> {
    await this.#caughtUp;
    if (this.#local) await putAside(this.#local, this.#keeper);
  }

  leave(): Promise<void> {
    return this.#connection.leave(() => this.putAside());
  }

  /** A match is not one page's to pause or to play again, so only a local run is carried over an edit. */
  get #local(): Session | undefined {
    return [...this.#mounted.keys()].findLast(({ match }) => !match);
  }

  async #takeOver(session: Session, run: KeptRun | undefined): Promise<void> {
    if (run && !this.#keeper.has()) await this.#keeper.keep(run);
    const kept = await this.#keeper.read();
    // React's strict mode unmounts its first session at once, and the run is for the second.
    if (!this.#mounted.has(session)) return;
    if (kept) session.driver.pause();
    carryOn(session, this.#keeper, kept);
  }
}
