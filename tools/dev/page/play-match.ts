/** Mounts a game on its dev page as one player of two. An edit starts a new match, since no run can span two sets of rules. */
import type { Game, TicktapeError } from "../../../src/core/index.ts";
import { whyUnsavable } from "../../../src/core/internal.ts";
import { mount, preload, type Renderer } from "../../../src/pixi/host/index.ts";
import { cutOffHeading, downloadReplay, showOverlay } from "../../../src/pixi/host/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { fail } from "../../../src/values/internal.ts";
import { type CommandRunner, createCommandRunner } from "../../host/agent/page/run-command.ts";
import { wireButtons } from "./buttons.ts";
import type { Place } from "./match-address.ts";
import { askForNewMatch, followMatch, showDesync, wireMatchPanel } from "./match-panel.ts";
import { byId, notify, showError } from "./notices.ts";
import { wirePanel } from "./panel.ts";
import { optionsFromUrl } from "./run-options.ts";
import { page } from "./shell.ts";
import { configForTwo, takeSeat } from "./take-seat.ts";

/** For an address with none. Both windows must pick the same. */
const DEFAULT_SEED = 1;
const NEW_MATCH = { label: "Start a new match", choose: askForNewMatch };

export async function playMatch(game: Game, renderer: Renderer, place: Place): Promise<void> {
  const shell = page.ticktapeShell;
  let runCommand: CommandRunner = () => fail("bad-call", "the page waits for its match to begin");
  shell.started((command) => runCommand(command));
  const { options, problems } = optionsFromUrl(game, DEFAULT_SEED);
  if (problems.length > 0) {
    const detail = [...problems, "The match has the default in its place."].join("\n");
    notify("address", { tone: "warning", title: "Part of the address cannot be used", detail });
  }
  const config = configForTwo(game, options);
  wireButtons();
  showWaiting(true);
  const round = await wireMatchPanel(place, notesOn(game, config !== undefined));
  const run = { ...options, config: config ?? options.config };
  await preload(game, renderer, run).catch((error) => {
    showWaiting(false);
    throw error;
  });
  const seat = await takeSeat(game, run, place, round, shell.version)
    .then((taken) => taken ?? tellTooLate())
    .catch((error) => showError("error", "The match cannot be joined", error, { choice: NEW_MATCH }))
    .finally(() => showWaiting(false));
  if (!seat) return;

  const { match } = seat;
  function onCrash(error: TicktapeError, replay: Replay): void {
    if (error === match.error) tellCutOff(error);
    else {
      showError("crash", "The game has stopped", error, {
        advice: "An edit starts a new match. To keep this one, press F8 first.",
        choice: { label: "Download the replay", choose: () => downloadReplay(replay, "crash") },
      });
    }
  }
  const session = await mount(game, renderer, {
    match,
    element: byId("stage"),
    onCrash,
    onDesync: (desync, replay) => showDesync(desync, replay, match.player),
  });
  // Leaving closes the room, which an edit that is undone would otherwise come back to.
  shell.beforeReload = async () => {
    seat.giveUp();
    session.unmount();
  };
  showOverlay(session, byId("readings"));
  session.onFrame(followMatch(match, place));
  wirePanel(session);
  if (seat.isAfterEdit) notify("resume", { tone: "good", title: "New code, so a new match" });
  page.ticktape = session;
  runCommand = createCommandRunner(session, shell.connection.tell);
}

function tellTooLate(): void {
  const detail = "It has ended, or ticktape dev was stopped, so this window has no seat to return to.";
  notify("seat", { tone: "warning", title: "This match is over", detail, choice: NEW_MATCH });
}

function tellCutOff(error: TicktapeError): void {
  // The relay of a server that has been started again can only say that it knows of no such match.
  const [title, cause] = page.ticktapeShell.hasLostServer()
    ? ["The relay has stopped", "ticktape dev was stopped, and the match ended with it."]
    : [cutOffHeading(error), error.message];
  const detail = `${cause}\nTo keep the run, press F8 before you start a new match.`;
  notify("crash", { tone: "bad", title, detail, choice: NEW_MATCH });
}

function showWaiting(isWaiting: boolean): void {
  byId("waiting").hidden = !isWaiting;
  byId("stage").hidden = isWaiting;
}

function notesOn(game: Game, hasPlayers: boolean): string[] {
  const unsavable = whyUnsavable(game);
  return [
    hasPlayers
      ? "The config's players is set to 2."
      : "The config has no players field that allows 2, so it is unchanged. Player 1 can act only if the game reads that player's input.",
    ...(unsavable ? [`Nothing is predicted, so input waits for the relay: ${unsavable}.`] : []),
  ];
}
