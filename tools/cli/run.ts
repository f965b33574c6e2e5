/** Runs a command line. It loads only the command that was asked for, and gives every failure its exit code. */
import { Console } from "node:console";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { messageOf, TicktapeError } from "../../src/core/failure.ts";
import { causeOf } from "../files/cause.ts";
import { plain } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";

const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  init: () => import("./init.ts"),
  check: () => import("./check.ts"),
  record: () => import("./record.ts"),
  verify: () => import("./verify.ts"),
  update: () => import("./update.ts"),
  audit: () => import("./audit.ts"),
  diff: () => import("./diff.ts"),
  dev: () => import("./dev.ts"),
  view: () => import("./view.ts"),
  sweep: () => import("./sweep.ts"),
  fuzz: () => import("./fuzz.ts"),
  shrink: () => import("./shrink.ts"),
  mcp: () => import("./mcp.ts"),
  inspect: () => import("./inspect.ts"),
};

export async function runCommandLine(args: readonly string[]): Promise<void> {
  // Standard output is for the report alone, whatever a game logs.
  Object.assign(console, new Console(process.stderr));
  // A write past the limit on file size must throw. Once signal-exit has been used, it would kill the process instead.
  process.on("SIGXFSZ", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early. The command still ends with its own exit code.
    if (error.code === "EPIPE") return;
    console.error(`error: cannot write to standard output: ${causeOf(error)}`);
    process.off("exit", cutShort).exit(2);
  });

  const program = new Command("ticktape").description(manifest.description).version(manifest.version).exitOverride();
  for (const load of Object.hasOwn(COMMANDS, args[0]) ? [COMMANDS[args[0]]] : Object.values(COMMANDS)) {
    program.addCommand((await load()).default.exitOverride());
  }
  /** Several commands run a game, a policy or a config in this process, and any of those can end it. */
  function cutShort(code: number): void {
    explain(
      new UsageError(`the project's code ended the process with exit code ${code} before the command was done`),
      args,
    );
    process.exitCode = 1;
  }
  process.on("exit", cutShort);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
    if (process.exitCode === 2) explain(error, args);
  } finally {
    process.off("exit", cutShort);
  }
}

function explain(error: unknown, args: readonly string[]): void {
  if (args.includes("--json")) {
    const list = args[0] === "check" ? "findings" : "results";
    process.stdout.write(`${JSON.stringify({ error: messageOf(error), [list]: [] }, null, 2)}\n`);
  }
  if (error instanceof UsageError || error instanceof TicktapeError) {
    console.error(`error: ${error.message.split("\n").map(plain).join("\n")}`);
  } else if (!(error instanceof CommanderError)) {
    console.error(error);
  }
}
