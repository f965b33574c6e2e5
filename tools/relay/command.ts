/** `ticktape relay` */
import { InvalidArgumentError } from "commander";
import { DEFAULT_LIMITS } from "../../src/net/internal.ts";
import { attempt, messageOf } from "../../src/values/internal.ts";
import { type CommonFlags, integer, print, reportingCommand } from "../host/flags/command.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { plain } from "../host/terminal/words.ts";
import { createRelay } from "./create-relay.ts";

const DEFAULT_PORT = 8426;

interface RelayFlags extends CommonFlags {
  readonly port: number;
  readonly host: string;
  readonly origin?: string[];
  readonly limit?: Record<string, number>;
}

export default reportingCommand("relay", "pass players' actions to each other, for online play")
  .option("--port <n>", "the port to listen on; 0 takes any free one", integer(0, 65_535), DEFAULT_PORT)
  .option("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in", "127.0.0.1")
  .option(
    "--origin <origin...>",
    "the pages that may connect, such as https://game.example (default: those on loopback)",
  )
  .option("--limit <name=n...>", `change a limit: ${Object.keys(DEFAULT_LIMITS).join(", ")}`, addLimit)
  .action((flags: RelayFlags) => {
    const { port, host: hostname, origin: origins, limit: limits } = flags;
    const made = attempt(() => createRelay({ origins, limits, log: (line) => console.error(plain(line)) }));
    if (!made.ok) throw new UsageError(messageOf(made.error));
    const { fetch, websocket, stop } = made.value;
    const served = attempt(() =>
      Bun.serve({ hostname, port, development: false, maxRequestBodySize: 0, fetch, websocket }),
    );
    if (!served.ok) throw new UsageError(`cannot listen on port ${port} of ${hostname}: ${messageOf(served.error)}`);
    for (const signal of ["SIGINT", "SIGTERM"]) {
      process.once(signal, () => {
        stop();
        served.value.stop();
      });
    }
    const url = served.value.url.origin.replace(/^http/, "ws");
    const lines = [
      `relaying at ${url}`,
      `pages allowed: ${origins?.map(plain).join(", ") ?? "those on loopback"}. Ctrl+C stops it.`,
    ];
    print(flags, { exitCode: 0, data: { url }, lines });
  });

function addLimit(text: string, limits: Record<string, number> = {}): Record<string, number> {
  const [, name, value] = /^(\w+)=(\d+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Give a name and a whole number, such as rooms=200.");
  return { ...limits, [name]: Number(value) };
}
