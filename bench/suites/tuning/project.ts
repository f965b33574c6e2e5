/** A throwaway git project that starts as a month's game, with ticktape installed and its fixtures recorded. */
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { decodeReplay, type Replay } from "ticktape/replay";
import { ROOT } from "../../command.ts";
import type { Edit, Fixture, Month } from "./month.ts";

/** How often a person tries for the ending that a fixture is meant to have. */
const TRIES = 12;
const GIT = ["git", "-c", "user.name=Team", "-c", "user.email=team@example.com", "-c", "commit.gpgsign=false"];

export interface Ran {
  readonly code: number;
  readonly out: string;
  readonly err: string;
}

export const fileOf = ({ name }: Fixture): string => `fixtures/replays/${name}.replay.json`;

export class Project {
  readonly #folder: string;
  readonly #command: string;

  constructor(folder: string, command: string, { source, fixtures }: Month) {
    this.#folder = folder;
    this.#command = command;
    cpSync(join(ROOT, source), folder, { recursive: true, filter: (path) => basename(path) !== "pixi" });
    mkdirSync(join(folder, "fixtures/replays"), { recursive: true });
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(ROOT, join(folder, "node_modules/ticktape"), "junction");
    writeFileSync(join(folder, ".gitignore"), "node_modules\n");
    writeFileSync(join(folder, "ticktape.config.ts"), 'export default { games: [{ module: "game.ts" }] };\n');
    this.#must(...GIT, "init");
    this.commit("Write the game");
    for (const fixture of fixtures) this.record(fixture);
    this.commit("Record the fixtures");
  }

  ticktape(...args: string[]): Ran {
    return this.#run(process.execPath, this.#command, ...args);
  }

  apply(edits: readonly Edit[]): void {
    for (const [file, from, to] of edits) {
      const path = join(this.#folder, file);
      const parts = readFileSync(path, "utf8").split(from);
      if (parts.length === 1) throw new Error(`${file} does not contain ${from}`);
      writeFileSync(path, parts.join(to));
    }
  }

  commit(subject: string): void {
    this.#must(...GIT, "add", "--all");
    this.#must(...GIT, "commit", "--message", subject);
  }

  /** Back to the last commit, so that nothing is left of a bug, or of what `update` learned from it. */
  discard(): void {
    this.#must(...GIT, "reset", "--hard");
    this.#must(...GIT, "clean", "--force", "-d");
  }

  record(fixture: Fixture): void {
    const { policy, isPlayed, ending } = fixture;
    const file = fileOf(fixture);
    for (let seed = 1; seed <= TRIES; seed++) {
      rmSync(join(this.#folder, file), { force: true });
      if (isPlayed) this.#must(process.execPath, join(import.meta.dir, "record-play.ts"), policy, `${seed}`, file);
      else
        this.#must(process.execPath, this.#command, "record", "--policy", policy, "--seed", `${seed}`, "--out", file);
      if (this.endingOf(fixture) === ending) return;
    }
    throw new Error(`${policy} came to no ${ending} in ${TRIES} tries`);
  }

  read(fixture: Fixture): Replay {
    const decoded = decodeReplay(readFileSync(join(this.#folder, fileOf(fixture)), "utf8"));
    if (!decoded.ok) throw decoded.error;
    return decoded.value;
  }

  endingOf(fixture: Fixture): string | undefined {
    const { crash, expected } = this.read(fixture);
    return crash ? "crash" : expected.outcome?.result;
  }

  /** Added plus removed, since the last commit. */
  changedLines(fixture: Fixture): number {
    const [added, removed = 0] = this.#must(...GIT, "diff", "--numstat", "HEAD", "--", fileOf(fixture)).split("\t");
    return Number(added) + Number(removed);
  }

  #run(...command: string[]): Ran {
    const { exitCode, stdout, stderr } = Bun.spawnSync(command, { cwd: this.#folder });
    return { code: exitCode, out: stdout.toString(), err: stderr.toString() };
  }

  #must(...command: string[]): string {
    const { code, out, err } = this.#run(...command);
    if (code !== 0) throw new Error(`${command.join(" ")} failed: ${out}${err}`);
    return out;
  }
}
