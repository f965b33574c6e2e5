export { decodeReplay } from "./file/decode.ts";
export { encodeReplay } from "./file/encode.ts";
export type { Player } from "./player.ts";
export { playReplay } from "./player.ts";
export type { Recorder, RecordOptions } from "./record.ts";
export { record } from "./record.ts";
export type { Replay, TimedAction } from "./replay.ts";
export type { Divergence, Verification } from "./verify.ts";
export { verifyReplay } from "./verify.ts";
