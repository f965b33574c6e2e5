/** A game is an immutable definition, checked once. All state lives in its sims. */

import {
  attemptAs,
  expectFunction,
  expectInteger,
  expectObject,
  expectText,
  MAX_TICK_RATE,
  refuse,
  unwrap,
} from "../../values/internal.ts";
import type { External } from "../externals/external-part.ts";
import type { Fields } from "../fields/field.ts";
import { Shape } from "../fields/shape.ts";
import type { ActionDeclaration } from "../kernel/action.ts";
import type { ClockDeclaration } from "../kernel/clock.ts";
import type { SystemProbe } from "../kernel/run-systems.ts";
import { flattenStages, type ScheduledSystem } from "../kernel/schedule.ts";
import type { Migration, MigrationStep } from "../snapshot/migrate.ts";
import type { SavedGame } from "../snapshot/snapshot.ts";
import type { AnyComponent, Resource } from "../store/component.ts";
import type { Scene, SceneData } from "../store/scene.ts";
import { Store } from "../store/store.ts";
import { type Bot, type BotDefinition, checkBot } from "./bot.ts";
import {
  checkDebug,
  type DebugDeclaration,
  type Diagnostic,
  type Poses,
  type Readings,
  type Surface,
} from "./debug.ts";
import { compileLevels } from "./levels.ts";
import { checkMigrations, declarations, functionsByName } from "./lists.ts";
import type { Context, Invariant, ReadContext, System } from "./system.ts";

type None = Record<never, never>;

export interface GameDefinition<
  A extends ActionDeclaration = ActionDeclaration,
  Config extends Fields = Fields,
  P = Poses,
  R = Readings,
> {
  /** Names the game in its replays and saves. */
  readonly id: string;
  /** An integer that you raise when the game's state changes shape. Default 1. */
  readonly version?: number;
  /** The version that the game began at. No migration can upgrade to it, or below it. Default 1. */
  readonly firstVersion?: number;
  /** What upgrades old saves and start states, by the version that each upgrades to. A version may have none. */
  readonly migrations?: { readonly [version: number]: Migration | MigrationStep };
  /** Ticks per second, from 1 to 1000. Default 60. */
  readonly tickRate?: number;
  readonly components?: readonly AnyComponent[];
  readonly resources?: readonly Resource[];
  /** State that the engine does not hold. They are created in this order. */
  readonly externals?: readonly External[];
  readonly actions?: readonly A[];
  /** Clocks beside the game's own. */
  readonly clocks?: readonly ClockDeclaration[];
  /** Settings that are fixed for a run, and travel with its saves and replays. */
  readonly config?: Config;
  /** Builds what every level has. It runs for tick 0, and again whenever the level changes. */
  readonly setup?: System<NoInfer<Config>>;
  /** Scenes or functions that fill the world after `setup`. A run starts in the first, unless it names another. */
  readonly levels?: { readonly [name: string]: System<NoInfer<Config>> | Scene | SceneData };
  /** Stages run in the order written, and so do the systems in each. */
  readonly stages: { readonly [stage: string]: readonly System<NoInfer<Config>>[] };
  /** What must be true after every tick. Every command and scenario checks these; `step` does not. */
  readonly invariants?: { readonly [name: string]: Invariant<NoInfer<Config>> };
  /** What `sim.debug` offers. */
  readonly debug?: { readonly poses?: P; readonly readings?: R };
  /** Single values for the overlay. */
  readonly diagnostics?: { readonly [name: string]: Diagnostic<NoInfer<Config>> };
  /** A hint for `fuzz` and `explore`: a number that rises as a run gets further. */
  readonly progress?: (context: ReadContext<NoInfer<Config>>) => number;
  /** What the bots need in order to play it. */
  readonly bot?: NoInfer<BotDefinition<A, Config>>;
}

export interface Game<A extends ActionDeclaration = ActionDeclaration, Config extends Fields = Fields, Debug = unknown>
  extends SavedGame {
  readonly kind: "game";
  /** Its stack tells `testFixtures` which module made the game. A copy of the game has none. */
  readonly definedAt?: Error;
  readonly migrations: ReadonlyMap<number, MigrationStep>;
  readonly tickRate: number;
  /** Sorted by name, as are `resources`, `actions` and `clocks`. */
  readonly components: readonly AnyComponent[];
  readonly resources: readonly Resource[];
  /** In the order given. */
  readonly externals: readonly External[];
  readonly actions: readonly A[];
  readonly clocks: readonly ClockDeclaration[];
  readonly config: Config;
  readonly configShape: Shape;
  readonly setup: System | undefined;
  readonly levels: ReadonlyMap<string, System>;
  readonly schedule: readonly ScheduledSystem<Context>[];
  readonly invariants: ReadonlyMap<string, Invariant>;
  readonly debug: DebugDeclaration | null;
  readonly diagnostics: ReadonlyMap<string, Diagnostic>;
  readonly progress: ((context: ReadContext) => number) | undefined;
  readonly bot: Bot | null;
  /** What looks on at every sim of the game, forks included. Only tools attach any, to a copy of the game. */
  readonly probes: readonly SystemProbe<{ readonly tick: number }>[];
  /** Never set: it carries the type of `sim.debug`. */
  readonly surface?: readonly [Debug];
}

const KEYS: readonly (keyof GameDefinition)[] = [
  "id",
  "version",
  "firstVersion",
  "migrations",
  "tickRate",
  "components",
  "resources",
  "externals",
  "actions",
  "clocks",
  "config",
  "setup",
  "levels",
  "stages",
  "invariants",
  "debug",
  "diagnostics",
  "progress",
  "bot",
];

export function defineGame<
  A extends ActionDeclaration = never,
  Config extends Fields = None,
  P extends Poses<Config> = None,
  R extends Readings<Config> = None,
>(
  definition: GameDefinition<A, Config, P & Poses<NoInfer<Config>>, R & Readings<NoInfer<Config>>>,
): Game<A, Config, Surface<P, R>> {
  const game = unwrap(attemptAs("bad-definition", () => checkDefinition(definition as unknown as GameDefinition)));
  Object.defineProperty(game, "definedAt", { value: new Error() });
  return Object.freeze(game) as Game<A, Config, Surface<P, R>>;
}

export function isGame(value: unknown): value is Game {
  return (value as Game | undefined)?.kind === "game";
}

export function expectGame(value: unknown): Game {
  return isGame(value) ? value : refuse("the game", "what defineGame() returns", value);
}

function checkDefinition(definition: GameDefinition): Game {
  expectObject(definition, "defineGame", KEYS);
  const { config = {}, setup } = definition;
  const version = expectInteger(definition.version ?? 1, "the game's version", 0);
  const firstVersion = expectInteger(definition.firstVersion ?? Math.min(1, version), "firstVersion", 0, version);
  const configShape = new Shape("config", config);
  const stored = {
    components: declarations(definition.components, "components", ["component"]),
    resources: declarations(definition.resources, "resources", ["resource"]),
  };
  const store: Game["store"] = { create: (gate) => new Store(stored.components, stored.resources, gate) };
  const externals = declarations(definition.externals, "externals", ["external"]);
  return {
    kind: "game",
    id: expectText(definition.id, "the game's id"),
    version,
    migrations: checkMigrations(definition.migrations, firstVersion, version),
    tickRate: expectInteger(definition.tickRate ?? 60, "tickRate", 1, MAX_TICK_RATE),
    ...stored,
    store,
    externals: [...(definition.externals ?? [])],
    parts: [store, ...externals],
    actions: declarations(definition.actions, "actions", ["button", "axis", "pointer", "intent"]),
    clocks: declarations(definition.clocks, "clocks", ["clock"]),
    config,
    configShape,
    setup: setup === undefined ? undefined : expectFunction(setup, "setup"),
    levels: compileLevels(stored, definition.levels),
    schedule: flattenStages(definition.stages),
    invariants: functionsByName(definition.invariants, "invariants"),
    debug: checkDebug(definition.debug),
    diagnostics: functionsByName(definition.diagnostics, "diagnostics"),
    progress: definition.progress && expectFunction(definition.progress, "progress"),
    bot: checkBot(definition.bot, configShape),
    probes: [],
  };
}
