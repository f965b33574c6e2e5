import { importRule as rule } from "../../../tools/check/rules/import.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: [
    'import "ticktape/overlay"',
    'import { Sprite } from "pixi.js"',
    'import { Sprite } from "pixi.js"; let a: Sprite = new Sprite()',
    'import { Sprite } from "pixi.js"; export { Sprite }',
    'import "pixi.js/unsafe-eval"',
    'export * from "@pixi/sound"',
    'export { Viewport } from "pixi-viewport"',
    'import("ticktape/pixi")',
    `import(\`@pixi/\${name}\`)`,
    'const name = "pixi.js"; import(name)',
    'const load = require; load("pixi.js")',
    'import P = require("pixi.js")',
    'import fs from "fs"',
    'import "node:crypto"',
    'module.require("fs/promises")',
    'import { $ } from "bun"',
    'import.meta.require("bun:sqlite")',
    'import { draw } from "../pixi/draw.ts"',
  ],
  passes: [
    'import type { Sprite } from "pixi.js"',
    'import { type Sprite } from "pixi.js"',
    'import { Sprite } from "pixi.js"; let a: Sprite, b: typeof Sprite',
    'import * as P from "pixi.js"; class A implements P.View { b?: P.Sprite }',
    'import { Sprite } from "pixi.js"; export type { Sprite }',
    'export type * from "pixi.js"; let a: import("pixi.js").Sprite',
    'import "ticktape"; import "pixie"; import "./fs"; import "bundle"; import "ws"',
    'function f(require) { require("fs") }',
  ],
});
