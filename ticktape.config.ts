import type { Config } from "ticktape/config";

export default {
  games: [{ module: "examples/coins/game.ts" }, { module: "examples/arena/game.ts" }],
} satisfies Config;
