export type { RelayLimits } from "../../src/net/index.ts";
export type { RelayOptions, RelayServer, RelaySocketData } from "./create-relay.ts";
export { createRelay } from "./create-relay.ts";
