/** Puts a game on a page: its renderer, its devices, its pace, its saves and its flight recorder. */
import type { Frame, Game, Sim } from "../../core/index.ts";
import {
  attempt,
  createFrameDriver,
  createSim,
  expectObject,
  fail,
  internalsOf,
  messageOf,
  TicktapeError,
} from "../../core/internal.ts";
import { decodeSave, encodeSave, startFlightRecorder } from "../../replay/index.ts";
import { systemFailureOf } from "../../replay/internal.ts";
import { createDevices, offerCrashReplay, openSlots } from "../host/internal.ts";
import { createPicture } from "./picture.ts";
import type { Renderer } from "./renderer.ts";
import type { MountOptions, Session } from "./session.ts";

const OPTIONS = ["element", "seed", "level", "config", "bindings", "deadZone", "paused", "onCrash", "build"];

export async function mount<G extends Game>(
  game: G,
  renderer: Renderer<G>,
  options: MountOptions<G>,
): Promise<Session<G>> {
  expectObject(options, "the options of mount, such as { seed: 1 },", OPTIONS);
  const { element = document.body, seed, level, config, deadZone, paused, onCrash, build } = options;
  let origin = { seed, level, config };
  const sim = internalsOf(createSim(game, origin));
  const devices = createDevices(sim, options.bindings ?? renderer.bindings ?? [], deadZone);
  // It observes first, so that it has the tick even if the renderer throws on hearing of it.
  const recorder = startFlightRecorder(sim, { recordedOn: navigator.userAgent, build });
  const picture = await createPicture(element, renderer as unknown as Renderer, sim);
  devices.attach(picture);
  const listeners = new Set<(frame: Frame) => void>();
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

  function show(frame: Frame): void {
    if (request === undefined) return;
    if (!rendererCrash) withRenderer(() => picture.draw(frame));
    for (const listener of listeners) listener(frame);
  }
  function onFrame(): void {
    request = requestAnimationFrame(onFrame);
    show(driver.frame());
  }
  // The first frame runs no tick, so a state that cannot be drawn is not left behind.
  let request: number | undefined = requestAnimationFrame(() => {
    request = requestAnimationFrame(onFrame);
    show({ ticks: 0, alpha: 1, delta: 0 });
  });

  function save(): string {
    if (sim.crash) {
      fail("bad-call", "a game that has crashed cannot be saved; download its replay instead, which repeats the crash");
    }
    return encodeSave(sim);
  }
  const load: Session["load"] = (text) => {
    const loaded = decodeSave(game, text);
    if (!loaded.ok) return loaded;
    sim.rewind(loaded.value.checkpoint());
    return { ok: true, value: undefined };
  };
  const slots = openSlots(game.id, { save, load });

  return {
    sim: sim as unknown as Sim<G>,
    driver,
    picture,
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
      sim.rewind(createSim(game, { ...origin, ...changes }).checkpoint());
      sim.drainEvents();
      origin = { ...origin, ...changes };
    },
    onFrame(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    unmount() {
      if (request === undefined) return;
      cancelAnimationFrame(request);
      request = undefined;
      listeners.clear();
      devices.detach();
      recorder.stop();
      picture.destroy();
      sim.observers.clear();
    },
  };
}
