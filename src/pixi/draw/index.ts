export { type Bindings, download, type Slot, type Slots } from "../host/internal.ts";
export { mount } from "./mount.ts";
export type { Draw, RenderContext, Renderer, VisualFrame } from "./renderer.ts";
export { defineRenderer } from "./renderer.ts";
export type { MountOptions, Session } from "./session.ts";
