export { download } from "./download.ts";
export type { Bindings } from "./input/bindings.ts";
export type { Follow, Follower, Following, Place } from "./picture/followers.ts";
export type { Picture } from "./picture/picture.ts";
export type { Draw, Drawing, RenderContext, Renderer, VisualFrame } from "./picture/renderer.ts";
export { defineRenderer } from "./picture/renderer.ts";
export { preload } from "./preload.ts";
export type { Selection } from "./selection.ts";
export { createSession, mount } from "./session.ts";
export type {
  MatchMountOptions,
  MatchSessionOptions,
  MountOptions,
  Session,
  SessionFrame,
  SessionOptions,
} from "./session-api.ts";
export type { Slot, Slots } from "./slots.ts";
