/** The SDK's own client, on the real command. */
import { afterAll } from "bun:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CLI } from "../support/project.ts";

/** Call once at the top of a test file. It returns the maker of clients, and closes them after the file. */
export function useAgents(options = {}) {
  const clients = [];
  afterAll(() => Promise.all(clients.map((client) => client.close())));
  return async ({ dir, env }, ...flags) => {
    const args = [CLI, "mcp", dir, ...flags];
    const transport = new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" });
    const client = new Client({ name: "test", version: "1" }, options);
    const protocolErrors = [];
    client.onerror = (error) => protocolErrors.push(error);
    clients.push(client);
    await client.connect(transport);
    const raw = (name, input = {}) => client.callTool({ name, arguments: input });
    return {
      client,
      protocolErrors,
      raw,
      async call(name, input = {}) {
        const reply = await raw(name, input);
        if (reply.isError) throw new Error(reply.content[0].text);
        return reply.structuredContent;
      },
      async refusal(name, input = {}) {
        const reply = await raw(name, input);
        if (!reply.isError) throw new Error(`${name} was not refused`);
        return reply.content[0].text;
      },
    };
  };
}
