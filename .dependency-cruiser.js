/**
 * Who may import whom. Type imports and dynamic imports count, and a new command needs no change here.
 * .ci/lint-imports.js runs these rules, and adds one: no two folders import each other.
 */
import manifest from "./package.json" with { type: "json" };

/** Lowest first. */
const LAYERS = ["src/values", "src/core", "src/replay", "src/bots", "src/net", "src/pixi/host", "src/pixi/draw"];
export const OURS = "^(src|tools)/";
/** Written as users write them, so the rules for our own folders do not apply. */
export const TEMPLATE = "^tools/init/template(/|$)";
const GAMES = ["^examples/", TEMPLATE];

const exactly = (path) => `^${path.replace("./", "").replaceAll(".", "\\.")}$`;
/** These must not wait for the core's WebAssembly, so each imports just the files that it needs. */
const PORTABLE = [
  manifest.exports["./portable"].bun,
  ...["machine", "workers"].map((name) => `src/pixi/page/${name}.ts`),
].map(exactly);
const PUBLIC = Object.values(manifest.exports).map((entry) => exactly(entry.bun ?? entry));
/** Those that offer another folder's work in a new place. */
const FRONTS = { mcp: "check", vite: "dev/page|build" };

const rules = [
  {
    name: "no-import-from-ancestor",
    comment: "A folder's own files build on its subfolders. Move what the subfolder needs into it, or into a sibling.",
    from: { path: OURS, pathNot: TEMPLATE },
    to: { ancestor: true, pathNot: exactly("package.json") },
  },
  {
    name: "host-imports-no-command",
    comment: "Move what commands share into tools/host, or have the command pass it in.",
    from: { path: "^tools/host/" },
    to: { path: "^tools/", pathNot: "^tools/host/" },
  },
  {
    name: "commands-share-through-host",
    comment: "Move what two commands need into tools/host, or into the library.",
    from: {
      path: "^tools/([^/]+)/",
      pathNot: ["^tools/(cli|tasks|host)/", ...Object.keys(FRONTS).map((front) => `^tools/${front}/`)],
    },
    to: { path: "^tools/", pathNot: ["^tools/(host|$1)/", ...PUBLIC] },
  },
  ...Object.entries(FRONTS).map(([front, behind]) => ({
    name: "commands-share-through-host",
    comment: "Move what two commands need into tools/host, or into the library.",
    from: { path: `^tools/${front}/` },
    to: { path: "^tools/", pathNot: [`^tools/(host|${front}|${behind})/`, ...PUBLIC] },
  })),
  {
    name: "src-imports-no-tool",
    comment: "The library runs without the tools. Move the shared code into src, or its user into tools.",
    from: { path: "^src/" },
    to: { path: "^tools/" },
  },
  ...LAYERS.map((layer) => ({
    name: "enter-layer-by-entry-point",
    comment: "Import it from the layer's index.ts, or export it from the layer's internal.ts and import that.",
    from: { path: OURS, pathNot: [`^${layer}/`, TEMPLATE, ...PORTABLE] },
    to: { path: `^${layer}/`, pathNot: [`^${layer}/(index|internal)\\.ts$`, ...PUBLIC] },
  })),
  ...LAYERS.map((layer, index) => ({
    name: "layers-import-downward",
    comment: `A layer imports only those before it: ${LAYERS.join(", ")}. Move the code down, or pass it in.`,
    from: { path: `^${layer}/` },
    to: { path: "^src/", pathNot: LAYERS.slice(0, index + 1).map((allowed) => `^${allowed}/`) },
  })),
  {
    name: "only-cli-imports-commands",
    comment: "A command.ts holds flags for tools/cli. Move the work into a file beside it, and import that.",
    from: { pathNot: "^tools/cli/" },
    to: { path: "^tools/[^/]+/command\\.ts$" },
  },
  {
    name: "only-draw-imports-pixi",
    comment: "Put the code that needs Pixi in src/pixi/draw, and import it through that layer's entry points.",
    from: { path: OURS, pathNot: ["^src/pixi/draw/", TEMPLATE] },
    to: { path: "(^|node_modules/)(pixi\\.js|@pixi)(/|$)" },
  },
  {
    name: "games-use-public-entry-points",
    comment: 'Import from "ticktape" or another export of package.json. If the name is not there, make it public.',
    from: { path: GAMES },
    to: { path: OURS, pathNot: [...PUBLIC, TEMPLATE] },
  },
  {
    name: "kernel-knows-no-entities",
    comment: "The kernel holds parts, and the store is one. Reach it through the interface of a part.",
    from: { path: "^src/core/kernel/" },
    to: { path: "^src/core/store/" },
  },
  {
    name: "no-unresolved-import",
    comment: "No rule can judge an import that leads nowhere. Correct the path, or install the package.",
    from: {},
    to: { couldNotResolve: true },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: "error", ...rule })),
  options: {
    parser: "tsc",
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    builtInModules: { add: ["bun", "bun:test"] },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["bun", "import", "node", "default"] },
    skipAnalysisNotInRules: true,
  },
};
