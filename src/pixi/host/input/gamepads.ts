/**
 * Gives gamepads to players. A pad keeps its player for as long as it is connected, so unplugging one never hands a
 * player another's controls, and a pad with no player goes to the first player with no pad.
 */
import { attempt, messageOf } from "../../../values/internal.ts";

export class Gamepads {
  /** By player: the `index` of their pad. */
  #seats = new Map<number, number>();
  readonly #warnings = new Set<string>();

  /** The pads of those of `players` who have one. */
  read(players: readonly number[]): Map<number, Gamepad> {
    const connected = players.length > 0 ? this.#connected() : [];
    const kept = players.map((player) => connected.find(({ index }) => index === this.#seats.get(player)));
    const spare = connected.filter((pad) => !kept.includes(pad));
    const seated = players.flatMap((player, place) => {
      const pad = kept[place] ?? spare.shift();
      return pad ? [[player, pad] as const] : [];
    });
    this.#seats = new Map(seated.map(([player, { index }]) => [player, index]));
    return new Map(seated);
  }

  #connected(): Gamepad[] {
    // A permissions policy makes it throw, and outside a secure context it may not exist.
    const slots = attempt(() => navigator.getGamepads());
    if (!slots.ok) {
      this.#warnOnce(`this page may not use gamepads (a frame needs allow="gamepad"): ${messageOf(slots.error)}`);
      return [];
    }
    const pads = slots.value.filter((pad): pad is Gamepad => pad?.connected === true);
    // In any other mapping the numbers mean nothing, and a pedal or a throttle rests at full deflection.
    for (const { id, mapping } of pads)
      if (mapping !== "standard") this.#warnOnce(`the device "${id}" is ignored: it has no standard gamepad mapping`);
    return pads.filter(({ mapping }) => mapping === "standard");
  }

  #warnOnce(warning: string): void {
    if (!this.#warnings.has(warning)) console.warn(`ticktape: ${warning}`);
    this.#warnings.add(warning);
  }
}
