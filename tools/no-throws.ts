/** The gate: fails if simulation code reads the clock, sets a timer or imports Pixi, or if any code calls Math.random. */
import { readFileSync } from "node:fs";
import { parse, simpleTraverse, type TSESTree } from "@typescript-eslint/typescript-estree";

function problemWith(node: TSESTree.Node, isQuarantined: boolean): string | undefined {
  const member =
    node.type === "MemberExpression" && node.object.type === "Identifier" && node.property.type === "Identifier"
      ? `${node.object.name}.${node.property.name}`
      : undefined;
  if (member === "Math.random") return "Math.random: draw from rng";
  if (isQuarantined) return undefined;
  if (member === "Date.now") return "Date.now: read time.tick";
  if (node.type === "Identifier" && /^set(Timeout|Interval)$/.test(node.name)) return `${node.name}: count ticks`;
  const source = "source" in node && node.source?.type === "Literal" ? String(node.source.value) : "";
  return /^(pixi\.js($|\/)|@pixi\/)/.test(source) ? `${source}: import it only in a pixi folder` : undefined;
}

const files = [...new Bun.Glob("{src,examples}/**/*.ts").scanSync()].sort();
process.exitCode = files.length === 0 ? 2 : 0;
for (const file of files) {
  const isQuarantined = /[\\/]pixi[\\/]/.test(file);
  simpleTraverse(parse(readFileSync(file, "utf8"), { loc: true, range: true }), {
    enter(node) {
      const problem = problemWith(node, isQuarantined);
      if (!problem) return;
      console.log(`${file}:${node.loc.start.line}:${node.loc.start.column + 1} ${problem}`);
      process.exitCode = 1;
    },
  });
}
console.log(`checked ${files.length} files`);
