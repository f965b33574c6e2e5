/** Puts a game on a page: its devices, its pace, its saves, its flight recorder and, with `mount`, its renderer. */
import type { Frame, Game, ReadonlySim, Sim, SimOptions } from "../../core/index.ts";
import {
  attempt,
  attemptAs,
  createFrameDriver,
  createSim,
  disposingAfter,
  expectObject,
  fail,
  internalsOf,
  messageOf,
  restartSimulation,
  type Simulation,
  TicktapeError,
} from "../../core/internal.ts";
import { decodeSave, encodeSave, type FlightRecorder, startFlightRecorder } from "../../replay/index.ts";
import { systemFailureOf } from "../../replay/internal.ts";
import { offerCrashReplay } from "./crash-notice.ts";
import { createDevices, type Devices } from "./input/devices.ts";
import { borrowPicture, createPicture, type Picture } from "./picture/picture.ts";
import type { Renderer, VisualFrame } from "./picture/renderer.ts";
import { select } from "./selection.ts";
import type { MountOptions, Session, SessionFrame, SessionOptions } from "./session-api.ts";
import { openSlots } from "./slots.ts";

const OPTIONS = ["element", "seed", "level", "config", "bindings", "deadZone", "paused", "loop", "onCrash", "build"];
const NOTHING_DRAWN: Omit<VisualFrame, "alpha" | "delta"> = { events: [], repeats: [], jumped: false };

/** A session with no picture of its own. The page draws it, in `onFrame` or in its own loop. */
export function createSession<G extends Game>(game: G, options: SessionOptions<G>): Session<G> {
  expectObject(options, "the options of createSession, such as { seed: 1 },", [
    ...OPTIONS,
    "toWorld",
    "toClient",
    "isOverUi",
  ]);
  const { element = document.body, toWorld, toClient, isOverUi } = options;
  const run = startRun(game, options);
  try {
    return sessionOf(game, run, borrowPicture(element, { toWorld, toClient, isOverUi }, run.sim), options);
  } catch (error) {
    run.sim.dispose();
    throw error;
  }
}

export async function mount<G extends Game>(
  game: G,
  renderer: Renderer<G>,
  options: MountOptions<G>,
): Promise<Session<G>> {
  expectObject(options, "the options of mount, such as { seed: 1 },", OPTIONS);
  const run = startRun(game, { ...options, bindings: options.bindings ?? renderer?.bindings });
  try {
    const picture = await createPicture(options.element ?? document.body, renderer as unknown as Renderer, run.sim);
    return sessionOf(game, run, picture, options);
  } catch (error) {
    run.sim.dispose();
    throw error;
  }
}

interface Run<G extends Game> {
  readonly sim: Simulation;
  readonly devices: Devices<G>;
  readonly recorder: FlightRecorder;
}

function startRun<G extends Game>(
  game: G,
  { seed, level, config, bindings = [], deadZone, build }: MountOptions<G>,
): Run<G> {
  const sim = internalsOf(createSim(game, { seed, level, config }));
  try {
    const devices = createDevices(sim, bindings, deadZone);
    // It observes first, so that it has the tick even if the renderer throws on hearing of it.
    return { sim, devices, recorder: startFlightRecorder(sim, { recordedOn: navigator.userAgent, build }) };
  } catch (error) {
    sim.dispose();
    throw error;
  }
}

function sessionOf<G extends Game>(
  game: G,
  { sim, devices, recorder }: Run<G>,
  picture: Picture,
  options: MountOptions<G>,
): Session<G> {
  const { seed, level, config, paused, loop = true, onCrash } = options;
  let origin = { seed, level, config };
  devices.attach(picture);
  const listeners = new Set<(frame: SessionFrame) => void>();
  let rendererCrash: TicktapeError | undefined;
  let dismissCrash: (() => void) | undefined;

  function report(error: TicktapeError): void {
    console.error(error);
    const replay = recorder.replay();
    dismissCrash?.();
    if (onCrash) onCrash(error, replay);
    else dismissCrash = offerCrashReplay(picture.box, error, replay);
  }
  sim.observers.add({
    crashed: (_, error) => report(error),
    rewound() {
      rendererCrash = undefined;
      dismissCrash?.();
    },
  });

  /** A game that ran on unseen would lose the moment that broke its renderer, and the player's run with it. */
  function withRenderer(work: () => void): void {
    const done = attempt(work);
    if (done.ok) return;
    const message = `the renderer threw at tick ${sim.tick}: ${messageOf(done.error)}`;
    rendererCrash = new TicktapeError("renderer-failed", message, { cause: done.error });
    // Drawing a half-run tick may well fail, and the system's error is the one to read.
    if (sim.crash) console.error(done.error);
    else report(rendererCrash);
  }

  function step(): void {
    if (sim.crash || rendererCrash) return;
    devices.sample();
    // The observer above reports a system's failure. The renderer runs here too: followers note each tick's positions.
    withRenderer(() => systemFailureOf(() => sim.step()));
  }
  const driver = createFrameDriver({ sim, clock: () => performance.now(), step });
  if (paused) driver.pause();

  let isFirst = true;
  function frame(): SessionFrame {
    if (picture.signal.aborted) fail("bad-call", "the session has been unmounted");
    // The first frame runs no tick, so a state that cannot be drawn is not left behind.
    const due: Frame = isFirst ? { ticks: 0, alpha: 1, delta: 0 } : driver.frame();
    isFirst = false;
    const made = { ...due, ...NOTHING_DRAWN };
    // A tick may have unmounted it, through `onCrash`.
    if (!rendererCrash && !picture.signal.aborted) withRenderer(() => Object.assign(made, picture.draw(due)));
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
    if (sim.crash) {
      fail("bad-call", "a game that has crashed cannot be saved; download its replay instead, which repeats the crash");
    }
    return encodeSave(sim);
  }
  const load: Session["load"] = (text) => {
    const read = sim.externals.shielded(() => {
      const loaded = decodeSave(game, text);
      return loaded.ok
        ? attemptAs("bad-snapshot", () => disposingAfter(loaded.value, (copy) => copy.checkpoint()))
        : loaded;
    });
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
      return sim.crash ?? rendererCrash;
    },
    get bindings() {
      return devices.bindings;
    },
    rebind: (bindings) => devices.rebind(bindings),
    replay: (range) => recorder.replay(range),
    restart(changes = {}) {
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
      dismissCrash?.();
      listeners.clear();
      devices.detach();
      recorder.stop();
      picture.destroy();
      sim.observers.clear();
      sim.dispose();
    },
  };
}
