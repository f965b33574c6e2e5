/** The live face of a sim's clocks. It holds nothing itself, so it is right after any rewind. */
import { expectInteger, fail, refuse, refuseWrite } from "../../values/internal.ts";
import { type Clock, type ClockDeclaration, GAME_CLOCK, type Time } from "./clock.ts";
import { type Clocks, clockIn, TICK_PARTS, withScale } from "./clock-state.ts";
import type { State } from "./state.ts";

export function createTime(state: State): Time {
  return Object.freeze(new StateTime(state));
}

export function setScale(state: State, name: string, scale: number): void {
  if (!state.gate.open) refuseWrite("set a time scale");
  state.gate.beforeWrite?.("sim", "clocks");
  state.status = { ...state.status, clocks: withScale(state.status.clocks, name, scale) };
}

class StateClock implements Clock {
  readonly #state: State;
  readonly #name: string;

  constructor(state: State, name: string) {
    this.#state = state;
    this.#name = name;
  }

  get scale(): number {
    return clockIn(this.#state.status.clocks, this.#name).scale;
  }
  get dt(): number {
    return this.scale / this.#state.game.tickRate;
  }
  get elapsed(): number {
    const { tick, status, game } = this.#state;
    return (tick + clockIn(status.clocks, this.#name).lead / TICK_PARTS) / game.tickRate;
  }
  get now(): number {
    return this.#wholeTicks(this.#state.tick, this.#state.status.clocks);
  }
  get steps(): number {
    const { tick, clocksBefore } = this.#state;
    return clocksBefore ? this.now - this.#wholeTicks(tick - 1, clocksBefore) : 0;
  }

  after(ticks: number): number {
    return this.now + expectInteger(ticks, "a number of ticks", 0);
  }
  reached(deadline: number): boolean {
    return this.now >= deadline;
  }
  justReached(deadline: number): boolean {
    return this.now >= deadline && this.now - this.steps < deadline;
  }
  setScale(scale: number): void {
    setScale(this.#state, this.#name, scale);
  }

  #wholeTicks(tick: number, clocks: Clocks): number {
    return tick + Math.floor(clockIn(clocks, this.#name).lead / TICK_PARTS);
  }
}

class StateTime extends StateClock implements Time {
  readonly #state: State;
  readonly #clocks: ReadonlyMap<string, Clock>;

  constructor(state: State) {
    super(state, GAME_CLOCK);
    this.#state = state;
    this.#clocks = new Map(state.game.clocks.map(({ name }) => [name, Object.freeze(new StateClock(state, name))]));
  }

  get tick(): number {
    return this.#state.tick;
  }

  of(clock: ClockDeclaration): Clock {
    if (clock?.kind !== "clock") refuse("the argument of time.of", "what clock() returns", clock);
    return (
      this.#clocks.get(clock.name) ??
      fail("unknown-name", `the game does not declare this clock: add ${clock.name} to clocks in defineGame`)
    );
  }
}
