/** Makes a test world from a game, or from declarations and systems alone. Worlds share nothing. */
import {
  type ActionDeclaration,
  defineGame,
  type Game,
  type GameDefinition,
  type SimOptions,
  type System,
} from "../../src/core/index.ts";
import { disposingOnFailure, expectGame, isGame, startSimulation } from "../../src/core/internal.ts";
import { expectArray, expectObject } from "../../src/values/internal.ts";
import { Harness } from "./harness.ts";
import { addScene, type SceneSource } from "./scene-source.ts";
import type { TestWorld } from "./test-world-api.ts";
import { Transcript } from "./transcript.ts";

export interface TestWorldOptions<G extends Game = Game> extends SimOptions<G> {
  /** Added to what `setup` and the level have built. */
  readonly scene?: SceneSource;
  /** Run in place of the game's schedule. */
  readonly systems?: readonly System<G["config"]>[];
}

export interface TestWorldParts<A extends ActionDeclaration = ActionDeclaration>
  extends Pick<GameDefinition<A>, "components" | "resources" | "actions" | "clocks" | "tickRate"> {
  readonly systems: readonly System[];
  /** Default 0. */
  readonly seed?: number;
  readonly scene?: SceneSource;
}

export type GameOfParts<A extends ActionDeclaration> = Game<A, Record<never, never>, null>;

const OPTIONS = ["seed", "scene", "level", "config", "systems"];
const PARTS = ["components", "resources", "actions", "clocks", "tickRate", "systems", "seed", "scene"];

export function createTestWorld<G extends Game>(game: G, options: TestWorldOptions<NoInfer<G>>): TestWorld<G>;
export function createTestWorld<A extends ActionDeclaration = never>(
  parts: TestWorldParts<A>,
): TestWorld<GameOfParts<A>>;
export function createTestWorld(source: Game | TestWorldParts, options?: TestWorldOptions): unknown {
  return openHarness(source, options);
}

export function openHarness(source: Game | TestWorldParts, options?: TestWorldOptions): Harness {
  return isGame(source) || options !== undefined ? fromGame(expectGame(source), options) : fromParts(source);
}

function fromGame(game: Game, options: TestWorldOptions | undefined): Harness {
  expectObject(options, "the options of createTestWorld, such as { seed: 1 },", OPTIONS);
  const { scene, systems, ...start } = options as TestWorldOptions;
  if (systems === undefined) return open(game, start, scene);
  const { schedule } = defineGame({ id: game.id, stages: { systems: expectArray(systems, "systems") as System[] } });
  const reason = `the option "systems" replaced the schedule of "${game.id}", so the real game would run differently`;
  return open(Object.freeze({ ...game, schedule, invariants: new Map() }), start, scene, reason);
}

function fromParts(parts: TestWorldParts): Harness {
  expectObject(parts, "the argument of createTestWorld, unless it is a game,", PARTS);
  const { scene, systems, seed = 0, ...declared } = parts;
  expectArray(systems, "systems");
  const game = defineGame({ id: "test-world", ...declared, stages: { systems } });
  return open(game, { seed }, scene, "this world was made from components and systems, so no game could replay it");
}

function open(game: Game, start: SimOptions, scene: SceneSource | undefined, whyNoReplay?: string): Harness {
  const sim = startSimulation(game, start, []);
  const harness = new Harness(sim, whyNoReplay ?? new Transcript(sim, start.level));
  if (scene !== undefined) disposingOnFailure(harness, () => addScene(sim, scene));
  return harness;
}
