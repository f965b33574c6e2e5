/** Stands in for `ticktape/browser` while Vite serves. */
import * as browser from "../../../src/pixi/host/index.ts";
import { attach } from "./attach.ts";

export * from "../../../src/pixi/host/index.ts";

export const createSession: typeof browser.createSession = (...args) => attach(browser.createSession(...args));
export const mount: typeof browser.mount = async (...args) => attach(await browser.mount(...args));
