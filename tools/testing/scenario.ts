/** Runs a test's body on a new world. Whatever it throws, in any test runner, gains the last events of the run. */
import type { ActionDeclaration, Game } from "../../src/core/index.ts";
import { expectFunction } from "../../src/values/internal.ts";
import { type GameOfParts, openHarness, type TestWorldOptions, type TestWorldParts } from "./create-test-world.ts";
import { withLastEvents } from "./last-events.ts";
import type { TestWorld } from "./test-world-api.ts";

/** Runs `body` now, disposes of the world once it has finished, and returns what it returned. */
export function scenario<G extends Game, T>(
  game: G,
  options: TestWorldOptions<NoInfer<G>>,
  body: (world: TestWorld<G>) => T,
): T;
export function scenario<T, A extends ActionDeclaration = never>(
  parts: TestWorldParts<A>,
  body: (world: TestWorld<GameOfParts<A>>) => T,
): T;
export function scenario(source: Game | TestWorldParts, ...rest: unknown[]): unknown {
  const body = expectFunction(rest.pop(), "the last argument of scenario") as (world: unknown) => unknown;
  const world = openHarness(source, rest[0] as TestWorldOptions | undefined);
  const { sim } = world;
  function failed(error: unknown): never {
    world.dispose();
    throw withLastEvents(error, sim);
  }
  function passed(value: unknown): unknown {
    world.dispose();
    return value;
  }
  try {
    const result = body(world);
    return result instanceof Promise ? result.then(passed, failed) : passed(result);
  } catch (error) {
    return failed(error);
  }
}
