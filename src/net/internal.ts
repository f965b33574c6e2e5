/** What the layers above need beyond the public names. It is no entry point of the package, and may change freely. */

export { Client } from "./client/client.ts";
export type { Socket, SocketEvents } from "./client/link.ts";
export { ownWritesBehind } from "./client/own-writes.ts";
export { Prediction } from "./client/prediction.ts";
export { type Farewell, MAX_STATE_BYTES } from "./protocol/messages.ts";
export { completeLimits, DEFAULT_LIMITS } from "./relay/limits.ts";
export type { Connection, Destination, Member } from "./relay/member.ts";
export { Relay } from "./relay/relay.ts";
