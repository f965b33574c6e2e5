/** What the layers above need beyond the public names. It is no entry point of the package, and may change freely. */

export { downloadCrashReplay, offerCrashReplay } from "./crash-notice.ts";
export { download } from "./download.ts";
export type { Bindings } from "./input/bindings.ts";
export { createDevices, type Devices } from "./input/devices.ts";
export { createControls } from "./overlay/controls.ts";
export { showOverlay } from "./overlay/index.ts";
export { openSlots, type Slot, type Slots } from "./slots.ts";
