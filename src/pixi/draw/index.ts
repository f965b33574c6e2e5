export { download } from "../host/download.ts";
export type { Bindings } from "../host/input/bindings.ts";
export type { Slot, Slots } from "../host/slots.ts";
export { mount } from "./mount.ts";
export type { Draw, RenderContext, Renderer, VisualFrame } from "./renderer.ts";
export { defineRenderer } from "./renderer.ts";
export type { MountOptions, Session } from "./session.ts";
