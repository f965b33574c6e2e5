import type { Config } from "ticktape/config";

export default {
  games: [
    { module: "examples/coins/game.ts", renderer: "examples/coins/pixi/renderer.ts" },
    { module: "examples/arena/game.ts", renderer: "examples/arena/pixi/renderer.ts" },
    { module: "examples/deck/game.ts", renderer: "examples/deck/pixi/renderer.ts" },
    { module: "examples/colony/game.ts", renderer: "examples/colony/pixi/renderer.ts" },
    { module: "examples/topple/game.ts", renderer: "examples/topple/pixi/renderer.ts" },
    // The two steps for a game that exists: first its page as it is, then its adapter.
    { page: "examples/rocks/index.html" },
    { module: "examples/rocks/game.ts", renderer: "examples/rocks/renderer.ts" },
  ],
  check: {
    simulation: ["src", "examples"],
    quarantine: ["src/pixi", "examples/*/pixi", "examples/rocks/renderer.ts", "examples/rocks/src/{main,draw}.ts"],
    trustedPackages: [
      "@scure/base",
      "@stdlib/*",
      "fast-json-stable-stringify",
      "fflate",
      "leven",
      "xxhash-wasm",
      "zod",
    ],
    rules: { "no-throw": true },
  },
  audit: {
    waivers: [
      {
        game: "topple",
        finding: "hidden-input",
        name: "performance.now",
        package: "@dimforge/rapier2d-deterministic-compat",
        reason: "Rapier times each step for its profiler, and no result depends on it",
      },
    ],
  },
} satisfies Config;
