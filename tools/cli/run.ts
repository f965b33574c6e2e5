/** Runs a command line. It loads only the command that was asked for, and gives every failure its exit code. */
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { causeOf } from "../host/files/cause.ts";
import { type PageBackEnd, pages } from "../host/runner/task.ts";
import { plain } from "../host/terminal/words.ts";

interface CommandModule {
  readonly default: Command;
  /** The list in its JSON report, which a failure prints empty. Default: `results`. */
  readonly JSON_LIST?: string;
}

const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  init: () => import("../init/command.ts"),
  check: () => import("../check/command.ts"),
  record: () => import("../record/command.ts"),
  verify: () => import("../verify/command.ts"),
  update: () => import("../update/command.ts"),
  audit: () => import("../audit/command.ts"),
  diff: () => import("../diff/command.ts"),
  dev: () => import("../dev/command.ts"),
  relay: () => import("../relay/command.ts"),
  view: () => import("../view/command.ts"),
  sweep: () => import("../sweep/command.ts"),
  fuzz: () => import("../fuzz/command.ts"),
  shrink: () => import("../shrink/command.ts"),
  mcp: () => import("../mcp/command.ts"),
  inspect: () => import("../inspect/command.ts"),
};

export async function runCommandLine(args: readonly string[]): Promise<void> {
  // A write past the limit on file size must throw. Once signal-exit has been used, it would kill the process instead.
  process.on("SIGXFSZ", () => {});

  let pageBackEnd: Promise<PageBackEnd> | undefined;
  pages.open = () => {
    pageBackEnd ??= import("../host/page-runs/page-back-end.ts").then(({ openPageBackEnd }) => openPageBackEnd());
    return pageBackEnd;
  };

  const program = new Command("ticktape").description(manifest.description).version(manifest.version).exitOverride();
  const asked = Object.hasOwn(COMMANDS, args[0]) ? COMMANDS[args[0]] : undefined;
  const wantsVersion = ["--version", "-V"].includes(args[0]);
  for (const load of asked ? [asked] : wantsVersion ? [] : Object.values(COMMANDS)) {
    program.addCommand((await load()).default.exitOverride());
  }
  const running = program.parseAsync(args, { from: "user" });
  // The stream is slow to make, so a command starts its processes first. A write's error comes later than this.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early. The command still ends with its own exit code.
    if (error.code === "EPIPE") return;
    console.error(`error: cannot write to standard output: ${causeOf(error)}`);
    process.exit(2);
  });
  try {
    await running;
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
    if (process.exitCode === 2) await explain(error, args, (await asked?.())?.JSON_LIST);
  }
  // A command that goes on as a server opens another when it next needs one.
  const used = pageBackEnd;
  pageBackEnd = undefined;
  await (await used)?.close();
}

async function explain(error: unknown, args: readonly string[], list = "results"): Promise<void> {
  // A command may want to put off all loading until its processes have started.
  const { messageOf } = await import("../../src/values/internal.ts");
  const { stackOfBug } = await import("../host/terminal/refusal.ts");
  if (args.includes("--json")) {
    // Commander puts the word before its own messages.
    const message = messageOf(error).replace(/^error: /, "");
    process.stdout.write(`${JSON.stringify({ error: message, [list]: [] }, null, 2)}\n`);
  }
  if (error instanceof CommanderError) return;
  console.error(stackOfBug(error) ?? `error: ${messageOf(error).split("\n").map(plain).join("\n")}`);
}
