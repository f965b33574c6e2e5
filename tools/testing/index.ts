export type { TestWorldOptions, TestWorldParts } from "./create-test-world.ts";
export { createTestWorld } from "./create-test-world.ts";
export { scenario } from "./scenario.ts";
export { testFixtures } from "./test-fixtures.ts";
export type { EntityOrName, TestWorld } from "./test-world-api.ts";
