/** `ticktape check` */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type CommonFlags, formatOption, gameOption, print, reportingCommand } from "../host/flags/command.ts";
import { listGames, readProject } from "../host/project/games.ts";
import { Runner } from "../host/runner/runner.ts";
import { checkAnnotations, sarifOf } from "./formats.ts";
import { checkLines, waiverLines } from "./report.ts";
import {
  checkWithSuppressions,
  isUnchecked,
  SUPPRESSIONS_FILE,
  type SuppressedReport,
  type SuppressionOptions,
} from "./suppressions.ts";

interface Flags extends CommonFlags, SuppressionOptions {
  readonly format: "text" | "github" | "sarif";
  readonly waivers?: boolean;
}

export const JSON_LIST = "findings";

export default reportingCommand("check", "find nondeterminism in source, in any TypeScript or JavaScript project")
  .argument("[paths...]", "files or folders (default: the config's zones and games, or src, or else the whole project)")
  .addOption(formatOption("github", "sarif"))
  .option("--waivers", "also list every waiver, for review")
  .option("--suppress-all", `write the present findings to ${SUPPRESSIONS_FILE}, so that only new ones fail`)
  .option("--prune-suppressions", "drop the suppressions of findings that are fixed")
  .addOption(gameOption())
  .action(async (paths: string[], flags: Flags) => {
    // The zones are those of the project that the files are in, wherever the command is run.
    const from = paths.length > 0 && existsSync(paths[0]) ? resolve(paths[0]) : undefined;
    const project = await readProject({ game: flags.game, from, runner: new Runner() });
    const report = checkWithSuppressions(project, paths, flags);
    // Source with no finding can still throw as it is imported, and that must not pass.
    if (report.findings.length === 0) (await listGames(project, new Runner({ quiet: true }))).every();
    const exitCode = report.findings.some(isUnchecked) ? 2 : report.findings.length > 0 ? 1 : 0;
    print(flags, { exitCode, data: report, lines: flags.json ? [] : linesOf(report, flags) });
  });

function linesOf(report: SuppressedReport, { format, waivers }: Flags): string[] {
  if (format === "sarif") return [JSON.stringify(sarifOf(report), null, 2)];
  const annotations = format === "github" ? checkAnnotations(report.findings) : [];
  return [...annotations, ...(waivers ? waiverLines(report) : []), ...checkLines(report)];
}
