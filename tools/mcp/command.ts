/** `ticktape mcp` */
import { Command } from "commander";
import { gameOption } from "../host/flags/command.ts";
import { type ProcessFlags, timeoutOption } from "../host/flags/process-options.ts";

export default new Command("mcp")
  .description("let a coding agent drive a game, as an MCP server over stdio")
  .argument("[folder]", "a folder of the project (default: the working folder)")
  .addOption(timeoutOption())
  .addOption(gameOption())
  .action(async (folder: string | undefined, flags: ProcessFlags) => {
    // Loaded here, so that `ticktape --help` does not pay for the SDK.
    const { serve } = await import("./serve.ts");
    await serve(folder ?? ".", flags.game, flags.timeout);
  });
