/** Puts a game on a page: its devices, its pace, its saves, its flight recorder and, with `mount`, its renderer. */
import type { Frame, Game, ReadonlySim, Sim, SimOptions } from "../../core/index.ts";
import { disposingAfter, disposingOnFailure, restartSimulation } from "../../core/internal.ts";
import type { Match } from "../../net/index.ts";
import { decodeSave, encodeSave } from "../../replay/index.ts";
import { attempt, attemptAs, expectObject, fail, messageOf, TicktapeError } from "../../values/internal.ts";
import { createDevices, type Devices } from "./input/devices.ts";
import { offerCrashReplay, offerDesyncReplay, offerMatchReplay } from "./notices.ts";
import { borrowPicture, createPicture, type Picture } from "./picture/picture.ts";
import type { Renderer, VisualFrame } from "./picture/renderer.ts";
import { type Run, startRun } from "./run.ts";
import { select } from "./selection.ts";
import type {
  MatchMountOptions,
  MatchSessionOptions,
  MountOptions,
  Session,
  SessionFrame,
  SessionOptions,
} from "./session-api.ts";
import { openSlots } from "./slots.ts";

const OPTIONS = ["element", "bindings", "deadZone", "loop", "onCrash"];
const LOCAL_OPTIONS = [...OPTIONS, "seed", "level", "config", "build", "paused"];
const MATCH_OPTIONS = [...OPTIONS, "match", "onDesync"];
const NOTHING_DRAWN: Omit<VisualFrame, "alpha" | "delta"> = { events: [], repeats: [], confirmed: [], jumped: false };

type Options<G extends Game> = MountOptions<G> | MatchMountOptions<G>;

/** A session with no picture of its own. The page draws it, in `onFrame` or in its own loop. */
export function createSession<G extends Game>(
  game: G,
  options: SessionOptions<G> | MatchSessionOptions<G>,
): Session<G> {
  const run = checkedRun(game, options, "createSession", ["toWorld", "toClient", "isOverUi"]);
  const { element = document.body, toWorld, toClient, isOverUi, bindings = [], deadZone } = options;
  return disposingOnFailure(run, () => {
    const devices = createDevices(run.sim, bindings, deadZone);
    return sessionOf(game, run, devices, borrowPicture(element, { toWorld, toClient, isOverUi }, run.sim), options);
  });
}

export async function mount<G extends Game>(game: G, renderer: Renderer<G>, options: Options<G>): Promise<Session<G>> {
  const run = checkedRun(game, options, "mount", []);
  try {
    const devices = createDevices(run.sim, options.bindings ?? renderer?.bindings ?? [], options.deadZone);
    const picture = await createPicture(options.element ?? document.body, renderer as unknown as Renderer, run.sim);
    return sessionOf(game, run, devices, picture, options);
  } catch (error) {
    run.dispose();
    throw error;
  }
}

function checkedRun<G extends Game>(game: G, options: Options<G>, caller: string, more: readonly string[]): Run {
  const isMatch = "match" in expectObject(options, `the options of ${caller}, such as { seed: 1 },`);
  const place = `the options of ${caller}, ${isMatch ? "with a match," : "such as { seed: 1 },"}`;
  expectObject(options, place, [...(isMatch ? MATCH_OPTIONS : LOCAL_OPTIONS), ...more]);
  return startRun(game, options as Options<Game>);
}

function sessionOf<G extends Game>(
  game: G,
  run: Run,
  devices: Devices<G>,
  picture: Picture,
  options: Options<G>,
): Session<G> {
  const { sim, confirmed, match } = run;
  const { seed, level, config, loop = true, onCrash, onDesync } = options as MountOptions<G> & MatchMountOptions<G>;
  let origin = { seed, level, config };
  devices.attach(picture);
  const listeners = new Set<(frame: SessionFrame) => void>();
  let rendererCrash: TicktapeError | undefined;
  let dismissNotice: (() => void) | undefined;
  let dismissDesync: (() => void) | undefined;

  function report(error: TicktapeError): void {
    console.error(error);
    const replay = run.replay();
    dismissNotice?.();
    const offer = error === match?.error ? offerMatchReplay : offerCrashReplay;
    if (onCrash) onCrash(error, replay);
    else dismissNotice = offer(picture.box, error, replay);
  }
  let hasCrashed = false;
  confirmed.observers.add({
    crashed(_, error) {
      hasCrashed = true;
      report(error);
    },
    rewound() {
      // A client that crashed alone takes on the majority's state. No other jump of a match mends anything.
      if (match && !hasCrashed) return;
      hasCrashed = false;
      rendererCrash = undefined;
      dismissNotice?.();
    },
  });

  const told = new WeakSet<object>();
  const isNews = (what: object): boolean => !told.has(what) && Boolean(told.add(what));
  function tellOfMatch(match: Match): void {
    const { desync, error, player } = match;
    if (desync && isNews(desync)) {
      console.error(`ticktape: ${desync.message}`);
      dismissDesync?.();
      const replay = match.replay({ ofDesync: true });
      if (onDesync) onDesync(desync, replay);
      else dismissDesync = offerDesyncReplay(picture.box, desync, player, replay);
    }
    if (error && isNews(error)) report(error);
  }

  /** A game that ran on unseen would lose the moment that broke its renderer, and the player's run with it. */
  function withRenderer(work: () => void): void {
    const done = attempt(work);
    if (done.ok) return;
    const message = `the renderer threw at tick ${sim.tick}: ${messageOf(done.error)}`;
    rendererCrash = new TicktapeError("renderer-failed", message, { cause: done.error });
    // Drawing a half-run tick may well fail, and the system's error is the one to read.
    if (confirmed.crash) console.error(done.error);
    else report(rendererCrash);
  }

  // The renderer runs within ticks too: followers note each tick's positions.
  const driver = run.drive(
    () => devices.sample(),
    (work) => {
      if (!rendererCrash && (match || !confirmed.crash)) withRenderer(work);
    },
  );

  let isFirst = true;
  function frame(): SessionFrame {
    if (picture.signal.aborted) fail("bad-call", "the session has been unmounted");
    // The first frame runs no tick, so a state that cannot be drawn is not left behind.
    const due: Frame = isFirst ? { ticks: 0, alpha: 1, delta: 0 } : driver.frame();
    isFirst = false;
    const made = { ...due, ...NOTHING_DRAWN };
    // A tick may have unmounted it, through `onCrash`.
    if (!rendererCrash && !picture.signal.aborted) withRenderer(() => Object.assign(made, picture.draw(due)));
    if (match && !picture.signal.aborted) tellOfMatch(match);
    return announce(made);
  }
  function announce(made: SessionFrame): SessionFrame {
    for (const listener of listeners) listener(made);
    return made;
  }
  function onAnimationFrame(): void {
    request = requestAnimationFrame(onAnimationFrame);
    frame();
  }
  let request = loop ? requestAnimationFrame(onAnimationFrame) : 0;

  function onFrame(listener: (frame: SessionFrame) => void): () => void {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  function save(): string {
    if (confirmed.crash) {
      fail("bad-call", "a game that has crashed cannot be saved; download its replay instead, which repeats the crash");
    }
    return encodeSave(confirmed);
  }
  const load: Session["load"] = (text) => {
    if (match) return { ok: false, error: new TicktapeError("bad-call", "a match cannot load a save; leave it first") };
    const loaded = decodeSave(game, text);
    if (!loaded.ok) return loaded;
    const read = attemptAs("bad-snapshot", () => disposingAfter(loaded.value, (copy) => copy.checkpoint()));
    if (!read.ok) return read;
    sim.rewind(read.value);
    return { ok: true, value: undefined };
  };
  const slots = openSlots(game.id, { save, load });

  return {
    sim: sim as unknown as Sim<G>,
    driver,
    // A page that draws in `onFrame` must draw a tool's frames too, or it would miss their events.
    picture: { ...picture, draw: (due) => announce({ ticks: 0, ...picture.draw(due) }) },
    slots,
    save,
    load,
    get crash() {
      return confirmed.crash ?? rendererCrash ?? match?.error ?? undefined;
    },
    get bindings() {
      return devices.bindings;
    },
    rebind: (bindings) => devices.rebind(bindings),
    waitingInput: devices.waiting,
    replay: run.replay,
    match: match as Match<G> | undefined,
    restart(changes = {}) {
      if (match) fail("bad-call", "a match cannot be restarted; unmount its session, and join a new room");
      restartSimulation(sim, { ...origin, ...changes } as SimOptions);
      sim.drainEvents();
      origin = { ...origin, ...changes };
    },
    onFrame,
    frame,
    follow: picture.follow,
    select: (read) => select(() => read(sim as unknown as ReadonlySim<G>), onFrame),
    unmount() {
      if (picture.signal.aborted) return;
      cancelAnimationFrame(request);
      dismissNotice?.();
      dismissDesync?.();
      listeners.clear();
      devices.detach();
      picture.destroy();
      run.dispose();
      sim.observers.clear();
    },
  };
}
