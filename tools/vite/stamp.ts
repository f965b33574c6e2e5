/**
 * Gives a page the build of its games. The build goes into each game's own module, so it is that of the code that the page
 * has loaded, in whatever way the page is made.
 */
import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import type { Rules } from "../build/rules.ts";
import { BUN, problemOf } from "./back-end.ts";

export class Stamp {
  readonly #script: string;
  readonly #root: string;
  /** The last that could be read. */
  #rules: Rules | undefined;
  #isBroken = false;
  #build: Promise<string | undefined>;

  constructor(script: string, root: string, complain: (problem: string) => void) {
    this.#script = script;
    this.#root = root;
    this.#build = this.#read(complain);
  }

  get modules(): readonly string[] {
    return this.#rules?.modules ?? [];
  }

  get files(): readonly string[] {
    return this.#rules?.files ?? [];
  }

  covers(file: string): boolean {
    return this.files.includes(resolve(file));
  }

  /** The same, once the games' files have been read. */
  async willCover(file: string): Promise<boolean> {
    await this.#build;
    return this.covers(file);
  }

  /** What to add to the end of a module, if it is a game's. */
  async lineFor(id: string): Promise<string | undefined> {
    const build = await this.#build;
    if (!build || !this.modules.includes(resolve(id))) return undefined;
    return `\n;globalThis.TICKTAPE_BUILD = ${JSON.stringify(build)};\n`;
  }

  /** Returns whether the build may change with this file. Any file may mend games that did not build. */
  noteChange(file: string): boolean {
    if (!this.#isBroken && !this.covers(file)) return false;
    // Vite itself shows a mistake in an edit.
    this.#build = this.#build.then(() => this.#read(() => {}));
    return true;
  }

  async #read(complain: (problem: string) => void): Promise<string | undefined> {
    const options = { cwd: this.#root, maxBuffer: Number.POSITIVE_INFINITY };
    const read: Rules | { readonly problem: string } = await promisify(execFile)(BUN, [this.#script], options)
      .then(({ stdout }) => JSON.parse(stdout))
      .catch((error) => ({ problem: problemOf(error) }));
    this.#isBroken = "problem" in read;
    if ("problem" in read) return void complain(read.problem);
    this.#rules = read;
    return read.build;
  }
}
