/** `ticktape init` */
import { resolve } from "node:path";
import { type CommonFlags, print, reportingCommand } from "../host/flags/command.ts";
import { indent, plain, shellLine, shownPath } from "../host/terminal/words.ts";
import { initProject } from "./init-project.ts";

export default reportingCommand("init", "start a project with a game, a fixture and CI, or add what one lacks")
  .argument("[dir]", "the project's folder, which is made if needed", ".")
  .action((dir: string, flags: CommonFlags) => {
    const root = resolve(dir);
    const result = initProject(root);
    const folder = shownPath(root);
    const next = [...(folder === "." ? [] : [enter(folder)]), ...result.next];
    const changes = [
      ...result.created.map((path) => `created   ${path}`),
      ...result.extended.map((path) => `added to  ${path}`),
    ];
    const lines = [
      changes.length > 0 ? `set up ${plain(folder === "." ? "this folder" : folder)}` : "nothing is missing",
      ...indent(changes),
      ...result.notes.map(plain),
      "next:",
      ...indent(next),
    ];
    print(flags, { exitCode: 0, data: { root, ...result, next }, lines });
  });

/** `cd` would take a leading dash for a flag. */
function enter(folder: string): string {
  return shellLine("cd", folder.replace(/^-/, "./-"));
}
