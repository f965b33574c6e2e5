/** Errors, checks of values, and JSON. They know nothing of games, and load with no WebAssembly. Core exports the public ones. */

export * from "./cached.ts";
export * from "./expect.ts";
export * from "./failure.ts";
export * from "./gate.ts";
export * from "./grouped.ts";
export * from "./json-value.ts";
export * from "./limits.ts";
export * from "./nearest.ts";
export * from "./order.ts";
export * from "./portable.ts";
export * from "./view.ts";
