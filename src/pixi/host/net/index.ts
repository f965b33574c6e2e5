export type { Desync, Match } from "../../../net/index.ts";
export { type JoinOptions, joinRoom } from "./join-room.ts";
