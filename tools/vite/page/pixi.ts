/** Stands in for `ticktape/pixi` while Vite serves. */
import * as pixi from "../../../src/pixi/draw/index.ts";
import { attach } from "./attach.ts";

export * from "../../../src/pixi/draw/index.ts";

export const mount: typeof pixi.mount = async (...args) => attach(await pixi.mount(...args));
