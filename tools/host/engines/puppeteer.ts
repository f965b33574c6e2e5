/** All that runs of Puppeteer. In the tarball this is a bundle, since Yarn 1 refuses the package on Node 20. */
export { launch } from "puppeteer-core";
