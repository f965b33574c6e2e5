export type { TestWorldOptions, TestWorldParts } from "./create-test-world.ts";
export { createTestWorld } from "./create-test-world.ts";
export { createTestNetwork } from "./network/create-test-network.ts";
export type { NetworkConditions, TestClient, TestNetwork, TestNetworkOptions } from "./network/network-api.ts";
export { scenario } from "./scenario.ts";
export { testFixtures } from "./test-fixtures.ts";
export type { EntityOrName, TestWorld } from "./test-world-api.ts";
