/** `ticktape mcp` */
import { Command } from "commander";
import { DEFAULT_TIMEOUT_SECONDS } from "../processes/game-process.ts";
import { gameOption, integer } from "./command.ts";

export default new Command("mcp")
  .description("let a coding agent drive a game, as an MCP server over stdio")
  .argument("[folder]", "a folder of the project (default: the working folder)")
  .option(
    "--timeout <seconds>",
    "how long one system may run before it counts as a hang",
    integer(1, 86_400),
    DEFAULT_TIMEOUT_SECONDS,
  )
  .addOption(gameOption())
  .action(async (folder: string | undefined, flags: { readonly timeout: number; readonly game?: string }) => {
    // Loaded here, so that `ticktape --help` does not pay for the SDK.
    const { serve } = await import("../mcp/serve.ts");
    await serve({ folder: folder ?? ".", game: flags.game, timeoutSeconds: flags.timeout });
  });
