/** Simulation code loads no renderer, no runtime's built-ins and nothing from a quarantined zone. */
import { importsOf } from "../analysis/imports.ts";
import { isBuiltIn } from "../analysis/resolve-import.ts";
import type { Rule } from "./rule.ts";

export const PIXI =
  /^(npm:|https?:\/\/.*\/)?(@pixi\/|pixi(\.js)?($|[-/@])|ticktape\/(pixi|overlay)($|\/))|node_modules\/@?pixi/;
const HOST = /^ticktape\/(browser|vite)($|\/)/;
const DRAW_OUTSIDE = "let the quarantined code import the simulation and read its world; for a type, use import type";

const rule: Rule = {
  name: "import",
  summary: "Simulation code does not import Pixi, Node or Bun built-ins, or a quarantined zone",
  description: "Simulation code that loads quarantined code or the runtime's modules takes in their hidden inputs.",
  remedy: "Let the renderer read the world, and send what comes from outside as actions or `config`.",
  *check(file, surroundings) {
    for (const { specifier, node, loader, isCode } of importsOf(file)) {
      if (!isCode) continue;
      const name = JSON.stringify(specifier);
      if (PIXI.test(specifier)) {
        yield { node, message: `${name} brings rendering into the simulation`, instead: DRAW_OUTSIDE };
      } else if (HOST.test(specifier)) {
        yield {
          node,
          message: `${name} belongs to the page or its build, which a replay does not have`,
          instead: DRAW_OUTSIDE,
        };
      } else if (surroundings.isQuarantined(specifier, loader)) {
        yield {
          node,
          message: `${name} is in a quarantined zone, which may read the clock and the page`,
          instead: DRAW_OUTSIDE,
        };
      } else if (isBuiltIn(specifier)) {
        yield {
          node,
          message: `${name} is built into Node or Bun, so it ties the simulation to one runtime and machine`,
          instead: "do this work outside the simulation, and pass the result as config or an action",
        };
      }
    }
  },
};

export default rule;
