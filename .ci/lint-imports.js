/** Holds the tree in the current folder to the import rules. It exits 0 only if it read every file, and none broke one. */
import { cruise, format } from "dependency-cruiser";
import { globSync } from "tinyglobby";
import config, { OURS, TEMPLATE } from "../.dependency-cruiser.js";

const ROOTS = ["src", "tools", "examples"];

/**
 * For each folder, the siblings that it imports, with one import as proof. A folder includes its subfolders.
 * The tool's own folder rule does not count them in an import's target, so it misses a/x → b/y with b/z → a/w.
 */
function siblingImports(modules) {
  const isOurs = (path) => new RegExp(OURS).test(path) && !new RegExp(TEMPLATE).test(path);
  const graph = new Map();
  for (const { source, dependencies } of modules.filter((module) => isOurs(module.source))) {
    for (const { resolved } of dependencies.filter((dependency) => isOurs(dependency.resolved))) {
      const paths = [source, resolved].map((file) => file.split("/").slice(0, -1));
      const fork = paths[0].findIndex((name, depth) => name !== paths[1][depth]);
      if (fork === -1 || fork === paths[1].length) continue;
      const [from, to] = paths.map((path) => path.slice(0, fork + 1).join("/"));
      graph.set(from, (graph.get(from) ?? new Map()).set(to, `${source} → ${resolved}`));
    }
  }
  return graph;
}

/** The imports along a shortest way from `start` back to it, if there is one. */
function cycleThrough(graph, start) {
  const ways = new Map([[start, []]]);
  for (const [folder, way] of ways) {
    for (const [next, proof] of graph.get(folder) ?? []) {
      if (next === start) return [...way, proof];
      if (!ways.has(next)) ways.set(next, [...way, proof]);
    }
  }
}

const { output: result } = await cruise(
  ROOTS,
  { ...config.options, validate: true, ruleSet: config },
  config.options.enhancedResolveOptions,
);
const problems = [];

// Without a TypeScript that it supports, the tool skips .ts files in silence.
const read = new Set(result.modules.map((module) => module.source));
for (const root of ROOTS) {
  const files = globSync(`${root}/**/*.{ts,tsx,mts,cts}`, { ignore: "**/node_modules" });
  const unread = files.find((file) => !read.has(file));
  if (files.length === 0) problems.push(`nothing-read: ${root} has no TypeScript. Run this at the repository's root.`);
  if (unread) problems.push(`file-not-read: ${unread}. See whether \`bunx depcruise --info\` finds TypeScript.`);
}

const graph = siblingImports(result.modules);
for (const folder of graph.keys()) {
  const cycle = cycleThrough(graph, folder);
  const advice = "Move what the folders share into the lowest of them, or pass it in as an argument.";
  if (cycle) problems.push([`no-folder-cycle: ${folder}`, ...cycle, advice].join("\n    "));
}

if (result.summary.error > 0 || problems.length === 0) {
  console.log((await format(result, { outputType: "err-long" })).output.trimEnd());
}
for (const problem of problems) console.log(`\n  error ${problem}`);
process.exitCode = result.summary.error + problems.length > 0 ? 1 : 0;
