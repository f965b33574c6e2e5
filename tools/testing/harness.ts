/** A sim behind the face of a test world. Every write is an action or a pose, and every read is a copy. */
import { existsSync } from "node:fs";
import {
  type AnyComponent,
  type ClockDeclaration,
  type ComponentValue,
  type Entity,
  type EventFilter,
  type GameEvent,
  type Resource,
  valuesOf,
} from "../../src/core/index.ts";
import { GAME_CLOCK, type Simulation, type Term, whyUnsavable } from "../../src/core/internal.ts";
import { decodeReplay, encodeReplay, makeFixture, type Replay } from "../../src/replay/index.ts";
import { expectObject, expectText, fail, isView, refuse, unwrap } from "../../src/values/internal.ts";
import { holdsReplay, keepReplay, replaceReplay } from "../host/files/replay-output.ts";
import { shownPath } from "../host/terminal/words.ts";
import { verifyLines } from "../host/verify/report.ts";
import { repeats, verifyAs } from "../host/verify/verify-file.ts";
import { withLastEvents } from "./last-events.ts";
import { pathOf } from "./path-of.ts";
import { stepChecked, stepUntilEvent, stepUntilTrue } from "./step-until.ts";
import type { Budget, EntityOrName, TestWorld } from "./test-world-api.ts";
import type { Transcript } from "./transcript.ts";
import { declared, spellFields, spellValues, write } from "./writes.ts";

/** Untyped where `TestWorld` derives a type from a declaration. */
export class Harness implements Record<keyof TestWorld, unknown> {
  #open: { readonly sim: Simulation; readonly transcript: Transcript | string } | undefined;
  readonly #debug: Simulation["debug"];

  /** `transcript` is a string if there can be no replay, and says why. */
  constructor(sim: Simulation, transcript: Transcript | string) {
    this.#open = { sim, transcript };
    const guarded = Object.keys(sim.debug ?? {}).map((name) => [
      name,
      (...args: unknown[]) => this.sim.debug?.[name](...args),
    ]);
    this.#debug = sim.debug && Object.freeze(Object.fromEntries(guarded));
  }

  get #live(): { readonly sim: Simulation; readonly transcript: Transcript | string } {
    return this.#open ?? fail("bad-call", "this test world has been disposed; make another with createTestWorld");
  }
  get sim(): Simulation {
    return this.#live.sim;
  }
  get debug(): Simulation["debug"] {
    return this.sim.debug && this.#debug;
  }
  get tick(): number {
    return this.sim.tick;
  }
  get level(): Simulation["level"] {
    return this.sim.level;
  }
  get outcome(): Simulation["outcome"] {
    return this.sim.outcome;
  }
  get time(): Simulation["time"] {
    return this.sim.time;
  }

  readonly hash: Simulation["hash"] = () => this.sim.hash();
  readonly snapshot: Simulation["snapshot"] = () =>
    whyUnsavable(this.sim.game) ? this.sim.reader.snapshot() : this.sim.snapshot();
  readonly diagnostics: Simulation["diagnostics"] = () => this.sim.diagnostics();
  readonly events = (filter?: EventFilter): GameEvent[] => this.sim.events(filter);
  readonly act: Simulation["act"] = (action) => this.sim.act(action);
  readonly press: Simulation["press"] = (...args) => this.sim.press(...args);
  readonly release: Simulation["release"] = (...args) => this.sim.release(...args);
  readonly setAxis: Simulation["setAxis"] = (...args) => this.sim.setAxis(...args);
  readonly setPointer: Simulation["setPointer"] = (...args) => this.sim.setPointer(...args);
  readonly dispatch: Simulation["dispatch"] = (...args) => this.sim.dispatch(...args);

  spawn(...args: (string | ComponentValue)[]): Entity {
    const { sim } = this;
    const named = typeof args[0] === "string" ? { name: expectText(args.shift(), "the name of an entity") } : {};
    write(sim, "$scene", { entities: [{ ...named, components: spellValues(sim, args as ComponentValue[]) }] });
    return sim.world.entities().at(-1) as Entity;
  }
  set(entity: EntityOrName, what: AnyComponent | ComponentValue, values?: unknown): void {
    const { sim } = this;
    const components =
      values === undefined
        ? spellValues(sim, [what as ComponentValue])
        : spellFields(declared(sim, what as AnyComponent, "component"), values);
    write(sim, "$set", entity, components);
  }
  remove(entity: EntityOrName, component: AnyComponent): void {
    write(this.sim, "$remove", entity, declared(this.sim, component, "component").name);
  }
  despawn(entity: EntityOrName): void {
    write(this.sim, "$despawn", entity);
  }
  setResource(resource: Resource, values: unknown): void {
    write(this.sim, "$scene", { resources: spellFields(declared(this.sim, resource, "resource"), values) });
  }
  setTimeScale(scale: number, clock?: ClockDeclaration): void {
    if (clock !== undefined && clock?.kind !== "clock") refuse("the clock", "what clock() returns", clock);
    write(this.sim, "$timeScale", scale, clock?.name ?? GAME_CLOCK);
  }

  step(ticks?: number): void {
    this.#running((sim) => stepChecked(sim, ticks));
  }
  stepUntil(goal: string | ((world: Harness) => unknown), budget: Budget = {}): GameEvent | number {
    return this.#running((sim) =>
      typeof goal === "string" ? stepUntilEvent(sim, goal, budget) : stepUntilTrue(sim, this, goal, budget),
    );
  }

  entity(reference: EntityOrName): Entity {
    return this.sim.entities.names.resolve(reference, "the entity");
  }
  has(entity: EntityOrName, component?: AnyComponent): boolean {
    const { world } = this.sim;
    return world.has(typeof entity === "string" ? world.named(entity) : this.entity(entity), component);
  }
  get(entity: EntityOrName, component: AnyComponent): object | undefined {
    const view = this.sim.world.get(this.entity(entity), component);
    return view && valuesOf(view);
  }
  query(terms: readonly Term[]): unknown[][] {
    const rows: unknown[][] = [];
    this.sim.world.each(terms, (...row: unknown[]) => rows.push(row.map((it) => (isView(it) ? valuesOf(it) : it))));
    return rows;
  }
  count(terms?: AnyComponent | readonly Term[]): number {
    return this.sim.world.count(terms);
  }
  resource(resource: Resource): object {
    return valuesOf(this.sim.world.resource(resource));
  }

  replay(): Replay {
    const { transcript } = this.#live;
    return typeof transcript === "string"
      ? fail("bad-call", `cannot make a replay: ${transcript}`)
      : transcript.toReplay();
  }
  async saveReplay(path: string | URL, options: { readonly overwrite?: boolean } = {}): Promise<void> {
    const { overwrite } = expectObject(options, "the options of saveReplay", ["overwrite"]);
    await saveReplay(pathOf(path, "the path of the replay"), this.sim, this.replay(), overwrite === true);
  }

  dispose(): void {
    const sim = this.#open?.sim;
    this.#open = undefined;
    sim?.dispose();
  }
  [Symbol.dispose](): void {
    this.dispose();
  }

  #running<T>(run: (sim: Simulation) => T): T {
    const { sim } = this;
    try {
      return run(sim);
    } catch (error) {
      throw withLastEvents(error, sim);
    }
  }
}

/** Writes a scenario's replay once it has replayed, and never quietly over another run: that would hide a regression. */
async function saveReplay(path: string, { game }: Simulation, replay: Replay, overwrite: boolean): Promise<void> {
  const file = shownPath(path);
  const taken = `${file} exists and is not this run; to replace it, pass { overwrite: true } or delete it`;
  if (!overwrite && existsSync(file)) {
    if (holdsReplay(file, encodeReplay(replay))) return;
    fail("bad-call", taken);
  }
  const text = encodeReplay(makeFixture(game, replay));
  const replayed = verifyAs(file, game, unwrap(decodeReplay(text)));
  if (!repeats(replayed))
    fail("bad-call", ["not saved, as the run does not replay:", ...verifyLines(replayed)].join("\n"));
  if (overwrite) replaceReplay(file, text);
  else if (!keepReplay(file, text)) fail("bad-call", taken);
}
