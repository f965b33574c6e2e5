/** Puts a game on a page: its renderer, its devices, its pace, its saves and its flight recorder. */
import type { Game } from "../core/declare/game.ts";
import { expectObject } from "../core/expect.ts";
import { createSim } from "../core/sim/create-sim.ts";
import type { Sim } from "../core/sim/sim-api.ts";
import { internalsOf } from "../core/sim/simulation.ts";
import { createFrameDriver, type Frame } from "../core/time/frame-driver.ts";
import { systemFailureOf } from "../replay/fault.ts";
import { startFlightRecorder } from "../replay/flight-recorder.ts";
import { decodeSave, encodeSave } from "../replay/save.ts";
import { offerCrashReplay } from "./crash-notice.ts";
import { createDevices } from "./input/devices.ts";
import { createPicture } from "./picture.ts";
import type { Renderer } from "./renderer.ts";
import { openSlots } from "./saves/slots.ts";
import type { MountOptions, Session } from "./session.ts";

const OPTIONS = ["element", "seed", "level", "config", "bindings", "deadZone", "paused", "onCrash"];

export async function mount<G extends Game>(
  game: G,
  renderer: Renderer<G>,
  options: MountOptions<G>,
): Promise<Session<G>> {
  expectObject(options, "the options of mount, such as { seed: 1 },", OPTIONS);
  const { element = document.body, seed, level, config, deadZone, paused, onCrash } = options;
  let origin = { seed, level, config };
  const sim = internalsOf(createSim(game, origin));
  const devices = createDevices(sim, options.bindings ?? renderer.bindings ?? [], deadZone);
  const picture = await createPicture(element, renderer as unknown as Renderer, sim);
  devices.attach(picture);
  const recorder = startFlightRecorder(sim, { recordedOn: navigator.userAgent });
  const listeners = new Set<(frame: Frame) => void>();
  let dismissCrash: (() => void) | undefined;

  sim.observers.add({
    crashed(_, error) {
      console.error(error);
      const replay = recorder.replay();
      if (onCrash) onCrash(error, replay);
      else dismissCrash = offerCrashReplay(picture.box, error, replay);
    },
    rewound: () => dismissCrash?.(),
  });

  function step(): void {
    if (sim.crash) return;
    devices.sample();
    // The observer above has reported it, and the page goes on drawing the world as the crash left it.
    systemFailureOf(() => sim.step());
  }
  const driver = createFrameDriver({ sim, clock: () => performance.now(), step });
  if (paused) driver.pause();

  function onFrame(): void {
    request = requestAnimationFrame(onFrame);
    const frame = driver.frame();
    if (request === undefined) return;
    picture.draw(frame);
    for (const listener of listeners) listener(frame);
  }
  let request: number | undefined = requestAnimationFrame(onFrame);

  const save = (): string => encodeSave(sim);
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
