/** All that runs of Babel and istanbul. In the tarball this is a bundle, which spares an install some 35 packages. */
export { parseSync, transformFromAstSync, traverse, types } from "@babel/core";
// @ts-expect-error Its published types are those of Babel 6.
export { programVisitor } from "istanbul-lib-instrument";
