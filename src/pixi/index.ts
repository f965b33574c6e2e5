export { download } from "./download.ts";
export type { Bindings } from "./input/bindings.ts";
export { mount } from "./mount.ts";
export type { Draw, RenderContext, Renderer, VisualFrame } from "./renderer.ts";
export { defineRenderer } from "./renderer.ts";
export type { Slot, Slots } from "./saves/slots.ts";
export type { MountOptions, Session } from "./session.ts";
