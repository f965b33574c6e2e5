/** `bun run bench [suite...]` prints a Markdown table of ratios. A missed target is shown, and is not a failure. */
import { cpus } from "node:os";
import { Argument, Option, program } from "commander";
import type { Row, Suite } from "./row.ts";

/** Loaded on demand, so that one suite pays nothing for the others. */
const SUITES: Record<string, () => Promise<{ default: Suite }>> = {
  hash: () => import("./suites/hash.ts"),
  checkpoint: () => import("./suites/checkpoint.ts"),
  each: () => import("./suites/each.ts"),
  columns: () => import("./suites/columns.ts"),
  churn: () => import("./suites/churn.ts"),
  collections: () => import("./suites/collections.ts"),
  externals: () => import("./suites/externals.ts"),
  shrunk: () => import("./suites/shrunk.ts"),
  shooter: () => import("./suites/shooter.ts"),
  check: () => import("./suites/check.ts"),
  fixtures: () => import("./suites/fixtures.ts"),
  audit: () => import("./suites/audit.ts"),
  coverage: () => import("./suites/coverage.ts"),
  explore: () => import("./suites/explore.ts"),
  page: () => import("./suites/page.ts"),
  recording: () => import("./suites/recording.ts"),
  relay: () => import("./suites/relay.ts"),
  rollback: () => import("./suites/rollback.ts"),
  scale: () => import("./suites/scale.ts"),
  seek: () => import("./suites/seek.ts"),
  size: () => import("./suites/size.ts"),
  "start-up": () => import("./suites/start-up.ts"),
  sweep: () => import("./suites/sweep.ts"),
  tuning: () => import("./suites/tuning.ts"),
  verify: () => import("./suites/verify.ts"),
};

const WIDTHS = [42, 10, 38, 14, 28];

function printCells(cells: readonly string[]): void {
  console.log(`| ${cells.map((cell, index) => cell.padEnd(WIDTHS[index])).join(" | ")} |`);
}

function printRow({ work, ours, against, ratio, target }: Row): void {
  printCells([work, ours, against, ratio, target ? `${target.text}: ${target.isMet ? "met" : "MISSED"}` : ""]);
}

program
  .name("bun run bench")
  .addArgument(new Argument("[suite...]", "all of them by default").choices(Object.keys(SUITES)))
  .addOption(new Option("--rows", "run one suite in this process, and print only its rows").hideHelp())
  .parse();

if (program.opts().rows) {
  const { default: suite } = await SUITES[program.args[0]]();
  for await (const row of suite()) printRow(row);
} else {
  console.log(`Bun ${Bun.version}, ${process.platform} ${process.arch}, ${cpus().length} cores\n`);
  printCells(["work", "ticktape", "against", "ratio", "target"]);
  printCells(WIDTHS.map((width) => "-".repeat(width)));
  for (const name of program.args.length > 0 ? program.args : Object.keys(SUITES)) {
    // A process each, so that no figure depends on the heap and the compiled code that earlier suites left.
    const child = Bun.spawn([process.execPath, import.meta.path, "--rows", name], { stdout: "inherit" });
    if ((await child.exited) !== 0) process.exitCode = 1;
  }
}
