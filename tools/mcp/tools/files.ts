/** The tools that read and write the project's files. */
import { availableParallelism } from "node:os";
import { stripVTControlCharacters } from "node:util";
import pLimit from "p-limit";
import * as z from "zod";
import { checkLines } from "../../check/report.ts";
import { paging } from "../../host/agent/remote/arguments.ts";
import { pageOf } from "../../host/agent/remote/paging.ts";
import { findReplays } from "../../host/files/find-replays.ts";
import { flagsToRepeat } from "../../host/flags/command.ts";
import { Games, listGames, openProject } from "../../host/project/games.ts";
import { ChosenRevision } from "../../host/revisions/chosen-revision.ts";
import { NO_GAME } from "../../host/runner/runner.ts";
import { abridgedReport } from "../../host/terminal/abridge.ts";
import { stopWords } from "../../host/terminal/faults.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import { summaryLine, verifyLines } from "../../host/verify/report.ts";
import { saveFixture } from "../../host/verify/save-fixture.ts";
import { verifyFile } from "../../host/verify/verifier.ts";
import { confine } from "./confine.ts";
import { result, revision, tool } from "./tool.ts";

/** The checker gives no sign of life until it is done. */
const CHECK_SECONDS = 300;
const TEXT_CHARACTERS = 16_000;
const STRING_CHARACTERS = 2000;
const LIST_ITEMS = 50;

const paths = z.array(z.string()).default([]);

export const FILE_TOOLS = [
  tool({
    name: "save_replay",
    description:
      "Keep the whole run, poses included, in the fixture folder, where `ticktape verify` and CI replay it. " +
      "It is replayed in a new process before it is written. A run that crashed is saved as a repro.",
    input: {
      name: z.string().optional().describe("A plain file name, such as boss-dies. Default: a free one, from the run."),
      overwrite: z.boolean().optional().describe("Replace a fixture that has this name."),
      proves: z
        .array(z.string())
        .optional()
        .describe(
          'What `ticktape update` must keep true of the run, beyond its outcome and levels: "dash >= 2" counts events, ' +
            'and "Score.points >= 50" reads a resource at the end. Nothing is saved unless each holds.',
        ),
    },
    async run(input, bench) {
      const { target, game, revision } = bench.run;
      if (revision)
        throw new UsageError("this run is on a revision, and a fixture is of today's code; start it with no revision");
      const { root, fixtures } = await bench.project();
      const { text } = await target.call({ type: "replay" });
      const saved = await saveFixture(confine(root, fixtures), game.module, { ...input, replay: text });
      if (saved.status === "exists") throw new UsageError(`${saved.file} exists; give another name, or overwrite`);
      return result(saved);
    },
  }),
  tool({
    name: "verify",
    description:
      "Replay fixtures against today's code and compare every tick, as `ticktape verify` does. Failures come first, " +
      "and name the first tick that differs. ok covers all files, not only this page.",
    readOnly: true,
    input: { paths: paths.describe("Replays, or folders of them. Default: the fixture folder."), revision, ...paging },
    async run(input, bench) {
      const { options } = bench;
      const { project, games } =
        input.revision === undefined
          ? await openProject(options)
          : { project: await bench.project(), games: new Games([], []) };
      using chosen = input.revision === undefined ? undefined : new ChosenRevision(input.revision, project, options);
      const inside = (path: string): string => confine(project.root, path);
      const files = findReplays(input.paths.map(inside), input.paths.length > 0 ? "" : inside(project.fixtures));
      // A folder that is inside can still hold a link that leads out.
      for (const file of files) inside(file);
      const verified = await pLimit(availableParallelism()).map(files, (file) => {
        bench.cancelled.throwIfAborted();
        return verifyFile(options.runner, file, chosen ?? games);
      });
      const all = [...games.failures, ...verified];
      all.sort((a, b) => Number(a.ok) - Number(b.ok));
      const { items: results, ...page } = pageOf(all, input, (one) => clipped(abridgedReport(one, LIST_ITEMS)));
      // From the whole results: the place where two long values differ may lie beyond what is clipped.
      const shown = all.filter(({ file }) => results.some((listed) => listed.file === file));
      const lines = [
        ...shown.flatMap((one) => verifyLines(one, flagsToRepeat(input), project.fixtures)),
        summaryLine(verified),
      ];
      return result({ ok: all.every(({ ok }) => ok), results, ...page }, textOf(lines, page.nextOffset));
    },
  }),
  tool({
    name: "check",
    description: "Find nondeterminism in source, such as Math.random or state in a module, as `ticktape check` does.",
    readOnly: true,
    input: { paths: paths.describe("Files or folders. Default: the config's zones and games."), ...paging },
    async run(input, bench) {
      const project = await bench.project();
      const request = { project, paths: input.paths.map((path) => confine(project.root, path)) };
      const { default: checkTask } = await import("./check-task.ts");
      const patient = bench.options.runner.with({ timeoutSeconds: CHECK_SECONDS });
      const { value: report, stop } = await patient.call(checkTask, NO_GAME, request);
      if (stop) throw new UsageError(stopWords(stop));
      if (report.findings.length === 0) (await listGames(project, bench.options.runner)).every();
      const { items: findings, ...page } = pageOf(report.findings, input, clipped);
      const data = {
        ok: page.total === 0,
        files: report.files,
        findings,
        ...page,
        waivers: report.waivers.length,
        suppressed: report.suppressed,
      };
      const lines = checkLines(report, findings);
      if (findings.length < page.total)
        lines.push(`this page shows ${findings.length} of them; there are ${page.total} in all`);
      return result(data, textOf(lines, page.nextOffset));
    },
  }),
];

function textOf(lines: readonly string[], nextOffset: number | undefined): string[] {
  const text = stripVTControlCharacters(lines.join("\n")).slice(0, TEXT_CHARACTERS);
  return nextOffset === undefined ? [text] : [text, `nextOffset: ${nextOffset}`];
}

/** The same shape, with its long texts and lists cut short. */
function clipped<T>(item: T): T {
  const clip = (_key: string, value: unknown): unknown =>
    typeof value === "string"
      ? value.slice(0, STRING_CHARACTERS)
      : Array.isArray(value)
        ? value.slice(0, LIST_ITEMS)
        : value;
  return JSON.parse(JSON.stringify(item, clip));
}
