/** The MCP server. Tools run one at a time in the order asked, and what it started ends when its client leaves. */
import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import pLimit from "p-limit";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../../src/values/internal.ts";
import { findConfig } from "../host/project/config-file.ts";
import { Runner } from "../host/runner/runner.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { DRIVE_TOOLS } from "./tools/drive.ts";
import { FILE_TOOLS } from "./tools/files.ts";
import { PAGE_TOOLS } from "./tools/page.ts";
import { READ_TOOLS } from "./tools/read.ts";
import { START_TOOL } from "./tools/start.ts";
import { Workbench } from "./tools/workbench.ts";

const TOOLS = [START_TOOL, ...DRIVE_TOOLS, ...READ_TOOLS, ...PAGE_TOOLS, ...FILE_TOOLS];
const ERROR_CHARACTERS = 4000;
/** How long a browser gets to close by itself. */
const CLOSE_MILLISECONDS = 1500;

const INSTRUCTIONS = `Drives a deterministic game. Call start, then list_actions to learn its names. Set a scene with \
pose, give input with dispatch, and let time pass with step. See what happened with query, read, events, watch and \
capture. All of it is recorded, and save_replay keeps it as a regression test. After editing code, call start again.`;

export async function serve(folder: string, game: string | undefined, timeoutSeconds: number): Promise<void> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`there is no folder ${folder}`);
  const bench = new Workbench({ game: game && resolve(game), runner: new Runner({ timeoutSeconds }) });
  // From here on, paths from the client and paths in replies are both relative to the project.
  const config = findConfig(resolve(folder));
  process.chdir(config ? dirname(config) : folder);

  const inTurn = pLimit(1);
  /** A client that tries one revision of the protocol and then another gets a server for each. */
  function createServer(): McpServer {
    const server = new McpServer({ name: manifest.name, version: manifest.version }, { instructions: INSTRUCTIONS });
    for (const { name, description, input, readOnly = false, run } of TOOLS) {
      const annotations = { readOnlyHint: readOnly, openWorldHint: false };
      server.registerTool(name, { description, inputSchema: input, annotations }, (given, { mcpReq: { signal } }) =>
        inTurn(() => {
          signal.throwIfAborted();
          bench.cancelled = signal;
          return run(given as never, bench);
        }).catch(toolError),
      );
    }
    return server;
  }

  const transport = new StdioServerTransport();
  serveStdio(createServer, { transport });
  const closeServer = transport.onclose;
  transport.onclose = async () => {
    closeServer?.();
    inTurn.clearQueue();
    await Promise.race([bench.close(), Bun.sleep(CLOSE_MILLISECONDS)]);
    process.exit();
  };
}

function toolError(error: unknown): CallToolResult {
  const message = messageOf(error);
  const text = message.length > ERROR_CHARACTERS ? `${message.slice(0, ERROR_CHARACTERS)}…` : message;
  return { isError: true, content: [{ type: "text", text }] };
}
