/** Mounts a game on its dev page. A run's inputs outlive every edit, until new code has played them all. */
import type { Game, TicktapeError } from "../../../src/core/index.ts";
import { internalsOf } from "../../../src/core/internal.ts";
import { mount, type Renderer } from "../../../src/pixi/host/index.ts";
import { downloadReplay, showOverlay } from "../../../src/pixi/host/internal.ts";
import type { Replay } from "../../../src/replay/index.ts";
import { fail } from "../../../src/values/internal.ts";
import { createCommandRunner } from "../../host/agent/page/run-command.ts";
import { wireButtons } from "./buttons.ts";
import { carryOn, putAside } from "./carry-on.ts";
import { createKeeper } from "./kept-run.ts";
import { placeInUrl } from "./match-address.ts";
import { byId, dismiss, notify, showError } from "./notices.ts";
import { wirePanel } from "./panel.ts";
import { playMatch } from "./play-match.ts";
import { wireRunForm } from "./run-form.ts";
import { optionsFromUrl, randomSeed } from "./run-options.ts";
import { page } from "./shell.ts";

const keeper = createKeeper({
  get: () => history.state?.keptRun,
  set: (keptRun) => history.replaceState(keptRun && { keptRun }, ""),
});

export default async function play({ game, renderer }: { game: Game; renderer?: Renderer }): Promise<void> {
  try {
    if (!renderer)
      fail("bad-call", 'it has no renderer; name one as "renderer" beside its module in ticktape.config.ts');
    const place = placeInUrl();
    await (place ? playMatch(game, renderer, place) : start(game, renderer));
  } catch (error) {
    console.error(error);
    page.ticktapeShell.failed(error);
    const choice = {
      label: "Try the default seed, level and config",
      choose: () => location.assign(location.pathname),
    };
    showError("error", "The game cannot start", error, {
      choice: location.search && !keeper.has() ? choice : undefined,
    });
  }
}

async function start(game: Game, renderer: Renderer): Promise<void> {
  const kept = await keeper.read();
  const { options, problems } = optionsFromUrl(game, kept?.inputs.seed ?? randomSeed());
  const paused = Boolean(kept) || problems.length > 0 || new URLSearchParams(location.search).has("paused");
  const session = await mount(game, renderer, { ...options, element: byId("stage"), paused, onCrash });
  showOverlay(session, byId("readings"));
  carryOn(session, keeper, kept);
  if (!kept && problems.length > 0) {
    const detail = [...problems, "The run has the default in its place, and is paused."].join("\n");
    notify("address", { tone: "warning", title: "Part of the address cannot be used", detail });
  }
  internalsOf(session.sim).observers.add({ rewound: () => dismiss("crash") });
  wireButtons();
  wireRunForm(session, options);
  wirePanel(session);

  page.ticktapeShell.beforeReload = () => putAside(session, keeper);
  page.ticktape = session;
  page.ticktapeShell.started(createCommandRunner(session, page.ticktapeShell.connection.tell));
}

function onCrash(error: TicktapeError, replay: Replay): void {
  dismiss("resume");
  showError("crash", "The game has stopped", error, {
    advice: "Your inputs are kept. Edit the code, and the run carries on from here.",
    choice: { label: "Download the replay", choose: () => downloadReplay(replay, "crash") },
  });
}
