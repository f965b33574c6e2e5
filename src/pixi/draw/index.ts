export type { Bindings, Draw, MatchMountOptions, MountOptions, Slot, Slots, VisualFrame } from "../host/index.ts";
export { download, preload } from "../host/index.ts";
export type { RenderContext } from "./drawing.ts";
export type { Renderer, Session } from "./renderer.ts";
export { defineRenderer, mount } from "./renderer.ts";
