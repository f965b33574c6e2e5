/** What the layers above need beyond the public names. It is no entry point of the package, and may change freely. */
export { createPicture, type Picture } from "./picture.ts";
