/** One game's line to the dev server. It lasts as long as the page, and acts on the newest session that is mounted. */

import type { Session } from "../../../src/pixi/host/index.ts";
import { fail } from "../../../src/values/internal.ts";
import { APP_SOCKET } from "../../dev/page/app-paths.ts";
import { carryOn, putAside, runOf } from "../../dev/page/carry-on.ts";
import { connect } from "../../dev/page/connection.ts";
import { createKeeper, type KeptRun } from "../../dev/page/kept-run.ts";
import { dismiss, notify, showError } from "../../dev/page/notices.ts";
import { saveAsFixture, withReplay } from "../../dev/page/save-run.ts";
import { answerOf } from "../../dev/page/tab.ts";
import type { AgentCommand } from "../../host/agent/bridge/messages.ts";
import { type CommandRunner, createCommandRunner } from "../../host/agent/page/run-command.ts";

const OFFLINE =
  "the page has no line to ticktape; open it at localhost on the machine that runs Vite, and see what Vite has printed";

export interface GameLink {
  readonly session: Session | undefined;
  add(session: Session): void;
  saveFixture(): void;
  leaveMatches(): void;
  /** Until `forgetRun`, a new session takes over the run as it is now. */
  noteRun(): void;
  forgetRun(): void;
  /** Keeps the run for the next page. */
  putAside(): Promise<void>;
  /** Does that, and takes no more commands. */
  leave(): Promise<void>;
}

export function linkGame(game: string, tab: string, reload: () => void): GameLink {
  // The history entry belongs to the page's router.
  const place = `ticktape-run ${game}`;
  const keeper = createKeeper({
    get: () => JSON.parse(sessionStorage.getItem(place) ?? "null"),
    set: (key) => sessionStorage.setItem(place, JSON.stringify(key)),
  });
  const mounted = new Map<Session, CommandRunner>();
  const newest = (): Session | undefined => [...mounted.keys()].at(-1);
  // A match is not one page's to pause or to play again, so only a local run is carried over an edit.
  const newestLocal = (): Session | undefined => [...mounted.keys()].findLast(({ match }) => !match);
  let caughtUp = Promise.resolve();
  let noted: KeptRun | undefined;
  let version: string | undefined;
  let isLeaving = false;

  async function answer(command: AgentCommand): Promise<void> {
    await caughtUp;
    // The server asks again, of the new page.
    if (isLeaving) return;
    const runCommand = [...mounted.values()].at(-1) ?? (() => fail("bad-call", "the page has unmounted the game"));
    void answerOf(() => runCommand(command)).then(connection.tell);
  }

  const connection = connect(`${APP_SOCKET}?${new URLSearchParams({ game, tab })}`, OFFLINE, {
    changed() {},
    told(message) {
      if (message.type === "ask") void answer(message.command);
      else if (message.type === "refused") showError("error", "ticktape cannot serve this page", message.error);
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

  async function takeOver(session: Session, run: KeptRun | undefined): Promise<void> {
    if (run && !keeper.has()) await keeper.keep(run);
    const kept = await keeper.read();
    // React's strict mode unmounts its first session at once, and the run is for the second.
    if (!mounted.has(session)) return;
    if (kept) session.driver.pause();
    carryOn(session, keeper, kept);
  }

  async function keepNewest(): Promise<void> {
    await caughtUp;
    const session = newestLocal();
    if (session) await putAside(session, keeper);
  }

  return {
    get session() {
      return newest();
    },
    add(session) {
      mounted.set(session, createCommandRunner(session, connection.tell));
      session.picture.signal.addEventListener("abort", () => mounted.delete(session));
      if (session.match) return;
      const run = noted;
      caughtUp = caughtUp
        .then(() => takeOver(session, run))
        .catch((error) => showError("resume", "The run from before the edit cannot be read", error));
    },
    saveFixture() {
      const session = newest();
      if (session) withReplay(session, (replay) => void saveAsFixture(connection, { replay }));
    },
    leaveMatches() {
      for (const { match } of mounted.keys()) match?.leave();
    },
    noteRun() {
      const session = newestLocal();
      noted = session && runOf(session);
    },
    forgetRun() {
      noted = undefined;
    },
    putAside: keepNewest,
    async leave() {
      isLeaving = true;
      await keepNewest();
      connection.tell({ type: "reloading" });
    },
  };
}
