/** What the layers above need beyond the public names. It is no entry point of the package, and may change freely. */

export { createDevices, type Devices } from "./input/devices.ts";
export { cutOffHeading, desyncHeading, desyncText, downloadDesyncReplay, downloadReplay } from "./notices.ts";
export { createControls } from "./overlay/controls.ts";
export { showOverlay } from "./overlay/index.ts";
export { describeWaiting } from "./overlay/waiting-input.ts";
export type { FollowedViews } from "./picture/followers.ts";
export { createPicture } from "./picture/picture.ts";
export { checkViewSize } from "./picture/renderer.ts";
