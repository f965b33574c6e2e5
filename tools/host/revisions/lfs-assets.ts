/**
 * The Git LFS files of a revision's copy. Each may be a large download, so it stays out until the game fails for want
 * of it. A file is whole or absent: a pointer never stands in its place.
 */
import { readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname, extname, parse } from "node:path";
import { attempt, messageOf } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";

/** The first line and the largest size that the pointer format allows. */
const POINTER = "version https://git-lfs.github.com/spec/";
const MAX_POINTER_BYTES = 1024;
/** Without these, a module resolves to another file or is not looked for, and no failure names them. */
const ALWAYS_NEEDED = /^(package|[jt]sconfig.*)\.json$|\.[cm]?[jt]sx?$/;

export class LfsAssets {
  readonly #waiting = new Map<string, () => void>();
  readonly #failures = new Map<string, string>();
  readonly #kindsAskedFor = new Set<string>();

  /** `checkOut` writes the file to `path`. */
  add(path: string, checkOut: () => void): void {
    this.#waiting.set(path, checkOut);
    if (ALWAYS_NEEDED.test(basename(path))) this.#supply(path);
  }

  /** Whether it brought in a file that the game's error names. It throws if such a file cannot be had. */
  supplyFor(message: string): boolean {
    const wanted = namedIn(message, [...this.#waiting.keys()]);
    // A game that asks for a second level of a folder is likely to ask for all, and each try costs a process.
    const alike = [...this.#waiting.keys()].filter(
      (path) => this.#kindsAskedFor.has(kindOf(path)) && wanted.some((other) => kindOf(other) === kindOf(path)),
    );
    for (const path of wanted) this.#kindsAskedFor.add(kindOf(path));
    for (const path of new Set([...wanted, ...alike])) this.#supply(path);
    if (wanted.some((path) => !this.#failures.has(path))) return true;
    const [lost] = namedIn(message, [...this.#failures.keys()]);
    if (!lost) return false;
    throw new UsageError(
      `the game needs ${lost}, which is in Git LFS and could not be read out; try git lfs fetch --all\n${this.#failures.get(lost)}`,
    );
  }

  #supply(path: string): void {
    const checkOut = this.#waiting.get(path) as () => void;
    this.#waiting.delete(path);
    const outcome = attempt(checkOut);
    if (outcome.ok && !isPointer(path)) return;
    rmSync(path, { force: true });
    this.#failures.set(path, outcome.ok ? "git gave only its pointer" : messageOf(outcome.error));
  }
}

/** An error quotes a path or an import as the game wrote it, so only the last part is known to be the file's. */
function namedIn(message: string, paths: readonly string[]): string[] {
  return paths.filter((path) => {
    const { base, name, ext } = parse(path);
    const spellings = ext === ".json" ? [base, name] : [base];
    return spellings.some((text) => new RegExp(`[/\\\\'"]${RegExp.escape(text)}['"?]`).test(message));
  });
}

function kindOf(path: string): string {
  return `${dirname(path)}/*${extname(path)}`;
}

function isPointer(path: string): boolean {
  return statSync(path).size < MAX_POINTER_BYTES && readFileSync(path, "utf8").startsWith(POINTER);
}
