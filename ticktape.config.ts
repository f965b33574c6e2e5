import type { Config } from "ticktape/config";

export default {
  games: [{ module: "examples/coins/game.ts" }, { module: "examples/arena/game.ts" }],
  check: {
    simulation: ["src", "examples"],
    quarantine: ["src/pixi", "examples/*/pixi"],
    rules: { "no-throw": true },
  },
} satisfies Config;
