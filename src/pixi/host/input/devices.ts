/** Turns devices into actions, once per tick. It gives only changes, so devices at rest leave other input alone. */
import type { Action, Game, Point } from "../../../core/index.ts";
import type { CheckedAction, Observer, Simulation } from "../../../core/internal.ts";
import { refuse } from "../../../values/internal.ts";
import type { AxisSource, Bindings } from "./bindings.ts";
import { buttonId, Hardware } from "./hardware.ts";
import type { Surface } from "./pointers.ts";
import { buttonsOf, padPlayersOf, type Wire, wiresOf } from "./wires.ts";

export interface Devices<G extends Game = Game> {
  /** Starts to listen. */
  attach(surface: Surface): void;
  /** Gives the sim what has happened since the last call. Call it before each tick. */
  sample(): void;
  /** The name of the action for each press and intent that the next tick will take, from these devices or not. */
  waiting(): string[];
  /** By player. */
  readonly bindings: readonly Bindings<G>[];
  /** Bindings that are refused leave the old ones in place. */
  rebind(bindings: Bindings<G> | readonly Bindings<G>[]): void;
  detach(): void;
}

export function createDevices<G extends Game = Game>(
  sim: Simulation,
  initial: Bindings<G> | readonly Bindings<G>[],
  deadZone = 0.15,
): Devices<G> {
  if (typeof deadZone !== "number" || !(deadZone >= 0 && deadZone < 1))
    refuse("deadZone", "a number from 0 to below 1", deadZone);
  let bindings: readonly Bindings<G>[] = [];
  let wires: readonly Wire[] = [];
  let padPlayers: readonly number[] = [];
  let listening: AbortController | undefined;
  /** The buttons that were down at the last sample, and the changes since, in order. */
  let down = new Set<string>();
  let changes: [button: string, isDown: boolean][] = [];
  /** By control: where these devices last put it, unless that is at rest. */
  const given = new Map<string, Action>();
  /** By control: where its last press or release since the last sample was. In a pause the mouse moves on long before a tick. */
  const clickedAt = new Map<string, Point | undefined>();
  /** Input that came with a save or a replay, and that no finger is behind. */
  let inherited: ReadonlySet<CheckedAction> | undefined;

  const hardware = new Hardware(deadZone, (button, isDown) => {
    if (sim.ignoresInput) startOver();
    else noteChange(button, isDown);
  });
  const observer: Observer = {
    rewound() {
      // A rollback is no news to a player's hands.
      if (!sim.remote) startOver();
    },
    ticked() {
      if (sim.ignoresInput) startOver();
    },
  };

  function startOver(): void {
    const { controls } = sim;
    // In a match, what is held is the other players'.
    inherited = new Set(sim.remote ? [] : [...controls.held(), ...controls.pending]);
    down = new Set(hardware.down);
    changes = [];
    clickedAt.clear();
    given.clear();
  }

  function noteChange(button: string, isDown: boolean): void {
    changes.push([button, isDown]);
    for (const wire of wires) {
      if (wire.kind === "pointer" && wire.sources.some((source) => button.startsWith(source)))
        clickedAt.set(controlOf(wire), hardware.position(wire.sources));
    }
  }

  function note(button: string, isDown: boolean): void {
    if (isDown) down.add(button);
    else down.delete(button);
  }

  function give(action: Action): void {
    const control = controlOf(action);
    const last = given.get(control) ?? restOf(action);
    if (JSON.stringify(last) === JSON.stringify(action)) return;
    given.set(control, action);
    sim.act(action);
  }

  /** Counted as given by these devices, it is kept if they hold it too and let go if they do not. */
  function adoptInherited(): void {
    if (!inherited) return;
    const { controls } = sim;
    const latest = new Map([...controls.held(), ...controls.pending].map((action) => [controlOf(action), action]));
    for (const [control, action] of latest) if (inherited.has(action)) given.set(control, action);
    inherited = undefined;
  }

  function giveButtons(): void {
    for (const { kind, name, player, sources } of wires) {
      if (kind !== "button") continue;
      const isDown = sources.some((source) => down.has(buttonId(source, player)));
      give({ type: isDown ? "press" : "release", name, player });
    }
  }

  /** Returns the buttons that went down, some of which may be up again. */
  function giveChanges(): Set<string> {
    const pressed = new Set<string>();
    adoptInherited();
    giveButtons();
    for (const [button, isDown] of changes.splice(0)) {
      note(button, isDown);
      if (isDown) pressed.add(button);
      giveButtons();
      for (const { kind, name, player, sources } of wires) {
        if (kind !== "intent" || !isDown) continue;
        for (const { on, payload } of sources) if (buttonId(on, player) === button) sim.dispatch(name, payload, player);
      }
    }
    return pressed;
  }

  /** The strongest pull each way counts, so two keys for left are no stronger than one. */
  function axisValue(sources: readonly AxisSource[], player: number, pressed: ReadonlySet<string>): number {
    const pull = (source: string): number => Number([down, pressed].some((set) => set.has(buttonId(source, player))));
    const pulls = sources.flatMap((source) =>
      typeof source === "string" ? hardware.analog(source, player) : [-pull(source[0]), pull(source[1])],
    );
    return Math.max(-1, Math.min(0, ...pulls)) + Math.min(1, Math.max(0, ...pulls));
  }

  /** A press aims anew even where the last one was, since other input may have aimed elsewhere meanwhile. */
  function givePointer(name: string, player: number, sources: readonly string[], pressed: ReadonlySet<string>): void {
    const point = clickedAt.get(controlOf({ name, player })) ?? hardware.position(sources);
    if (!point) return;
    const isPressed = [...pressed].some((button) => sources.some((source) => button.startsWith(source)));
    if (isPressed) given.delete(controlOf({ name, player }));
    give({ type: "pointer", name, player, ...point });
  }

  function sample(): void {
    const beforePoll = changes.length;
    hardware.pollGamepads(padPlayers);
    // The last poll was before the jump, so what it saw is no press to be released.
    if (inherited) for (const [button, isDown] of changes.splice(beforePoll)) note(button, isDown);
    if (sim.ignoresInput) {
      startOver();
      return;
    }
    const pressed = giveChanges();
    for (const { kind, name, player, sources } of wires) {
      if (kind === "axis") give({ type: "axis", name, player, value: axisValue(sources, player, pressed) });
      if (kind === "pointer") givePointer(name, player, sources, pressed);
    }
    clickedAt.clear();
    for (const [control, action] of given) {
      if (wires.some((wire) => controlOf(wire) === control)) continue;
      const rest = restOf(action);
      if (rest) give(rest);
      given.delete(control);
    }
  }

  function waiting(): string[] {
    if (sim.crash || sim.outcome) return [];
    const queued = sim.controls.pending.filter(({ type }) => type === "press" || type === "intent");
    const pressed = changes.flatMap(([button, isDown]) =>
      wires.filter(
        (wire) => isDown && [...buttonsOf([wire])].some((source) => buttonId(source, wire.player) === button),
      ),
    );
    return [...queued, ...pressed].map(({ name }) => name);
  }

  function rebind(next: Bindings<G> | readonly Bindings<G>[]): void {
    const byPlayer = [next].flat() as Bindings<G>[];
    // In a match the first bindings are those of whichever seat is this page's, and a spectator has none.
    const isOwn = ({ player }: Wire): boolean => !sim.remote || (player === 0 && sim.remote.player !== null);
    const nextWires = wiresOf(sim.game, byPlayer).filter(isOwn);
    // What was pressed before now keeps the meaning that it had.
    if (changes.length > 0) giveChanges();
    [bindings, wires] = [structuredClone(byPlayer), nextWires];
    hardware.bound = buttonsOf(wires);
    padPlayers = padPlayersOf(wires);
  }
  rebind(initial);

  return {
    get bindings() {
      return bindings;
    },
    rebind,
    sample,
    waiting,
    attach(surface) {
      listening?.abort();
      listening = new AbortController();
      hardware.listen(surface, listening.signal);
      sim.observers.add(observer);
      startOver();
    },
    detach() {
      listening?.abort();
      hardware.leave();
      sim.observers.delete(observer);
    },
  };
}

function controlOf({ name, player }: { readonly name: string; readonly player?: number }): string {
  return `${player} ${name}`;
}

/** A pointer has no rest: it stays where it was. */
function restOf({ type, name, player }: Action): Action | undefined {
  if (type === "axis") return { type, name, player, value: 0 };
  return type === "press" || type === "release" ? { type: "release", name, player } : undefined;
}
