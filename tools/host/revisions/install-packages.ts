/**
 * Installs a revision's packages in its copy, wherever its lockfile is not today's. Its own package manager does it,
 * exactly as locked and with no scripts. An install that fails leaves nothing behind.
 */
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import * as walk from "empathic/walk";
import { onExit } from "signal-exit";
import { attempt, messageOf } from "../../../src/values/internal.ts";
import { CONFIG_FILES } from "../project/config-file.ts";
import { withoutHookVariables } from "../project/git.ts";
import { PACKAGE_MANAGERS } from "../project/package-managers.ts";
import { exitWords } from "../runner/process-realm.ts";
import { isInside } from "../terminal/is-inside.ts";
import { changesBetween, type Lockfile, lockfilesIn } from "./lockfile.ts";
import type { PackageChange, PackageReport } from "./package-report.ts";

const MODULES = "node_modules";
const INSTALL_SECONDS = 300;
const REASON_LINES = 4;
const LOCKFILES = PACKAGE_MANAGERS.flatMap(({ lockfiles }) => lockfiles);

const ARGUMENTS = {
  bun: "install --frozen-lockfile --ignore-scripts",
  pnpm: "install --frozen-lockfile --ignore-scripts --ignore-pnpmfile",
  yarn: "install --frozen-lockfile --ignore-scripts --non-interactive",
  npm: "ci --ignore-scripts --no-audit --no-fund --prefer-offline",
};
const YARN_2_ARGUMENTS = "install --immutable --mode=skip-build";

/** A game's packages are often listed as development ones, and Bun cannot read Yarn's Plug'n'Play. */
const SETTINGS = { NODE_ENV: "development", YARN_NODE_LINKER: "node-modules" };

export interface Installation {
  /** Whether this folder of the copy has the revision's packages. */
  covers(folder: string): boolean;
  /** Absent if no package differs. */
  readonly report?: PackageReport;
}

export async function installPackages(
  repository: string,
  copy: string,
  files: readonly string[],
  signal?: AbortSignal,
): Promise<Installation> {
  const foldersWith = (names: readonly string[]): string[] => [
    ...new Set(files.filter((file) => names.includes(basename(file))).map(dirname)),
  ];
  const [manifests, projects] = [foldersWith(["package.json"]), foldersWith(CONFIG_FILES)];
  const homes = foldersWith(LOCKFILES).filter((folder) => manifests.includes(folder));
  const homeOf = (folder: string): string | undefined => walk.up(folder).find((above) => homes.includes(above));
  const installed = new Set<string | undefined>();
  const changed: PackageChange[] = [];
  const failures: string[] = [];

  for (const home of homes) {
    const today = join(repository, relative(copy, home));
    const isUsed = existsSync(join(today, MODULES)) || projects.some((project) => isInside(home, project));
    // Packages that were committed are the revision's already.
    if (!isUsed || existsSync(join(home, MODULES))) continue;
    const made = manifests
      .filter((folder) => homeOf(folder) === home)
      .map((folder) => join(folder, MODULES))
      .filter((folder) => !existsSync(folder));
    try {
      const [was, now] = lockfilesToCompare(home, today);
      if (was.text === now?.text) continue;
      const changes = attempt(() => changesBetween(was, now));
      if (changes.ok) changed.push(...changes.value);
      // It may hold the address of a private registry and its token, and so be ignored by git.
      if (existsSync(join(today, ".npmrc")) && !existsSync(join(home, ".npmrc")))
        copyFileSync(join(today, ".npmrc"), join(home, ".npmrc"));
      await install(was, signal);
      installed.add(home);
    } catch (error) {
      failures.push(messageOf(error));
      for (const folder of made) rmSync(folder, { recursive: true, force: true });
    }
  }
  const report = { changed, notInstalled: failures.join("\n") || undefined };
  return {
    covers: (folder) => installed.has(homeOf(folder)),
    report: changed.length + failures.length > 0 ? report : undefined,
  };
}

/** Of several lockfiles in one folder, one that is gone today was most likely left over from another manager. */
function lockfilesToCompare(home: string, today: string): [was: Lockfile, now?: Lockfile] {
  const [then, now] = [home, today].map(lockfilesIn);
  const twinOf = ({ path }: Lockfile): Lockfile | undefined => now.find((own) => basename(own.path) === basename(path));
  const was = then.find(twinOf) ?? then[0];
  return [was, twinOf(was) ?? now[0]];
}

/** In the workflow that `init` writes, pnpm and Yarn come only through Corepack. */
function programOf(manager: Lockfile["manager"]): string[] {
  const program = manager === "bun" ? process.execPath : Bun.which(manager);
  if (program) return [program];
  const corepack = Bun.which("corepack");
  if (corepack) return [corepack, manager];
  throw new Error(`neither ${manager} nor corepack is on the PATH`);
}

async function install({ path, manager, text }: Lockfile, signal?: AbortSignal): Promise<void> {
  const args = manager === "yarn" && /^__metadata:/m.test(text) ? YARN_2_ARGUMENTS : ARGUMENTS[manager];
  const limit = AbortSignal.timeout(INSTALL_SECONDS * 1000);
  const stop = signal ? AbortSignal.any([signal, limit]) : limit;
  const child = Bun.spawn([...programOf(manager), ...args.split(" ")], {
    cwd: dirname(path),
    env: { ...withoutHookVariables(), ...SETTINGS },
    stdio: ["ignore", "pipe", "pipe"],
    signal: stop,
    killSignal: "SIGKILL",
  });
  const forget = onExit(() => void child.kill("SIGKILL"));
  const printed = Promise.all([child.stderr, child.stdout].map((stream) => new Response(stream).text()));
  const exitCode = await child.exited.finally(forget);
  if (exitCode === 0) return;
  if (stop.aborted) throw new Error(`${manager} ${args} did not finish in time`);
  const lines = stripVTControlCharacters((await printed).join("\n")).split(/[\r\n]+/);
  const errors = lines.filter((line) => /err|YN00[1-9]/i.test(line));
  const reasons = (errors.length > 0 ? errors : lines.filter(Boolean)).slice(0, REASON_LINES);
  throw new Error([`${manager} ${args} ${exitWords(child)}`, ...reasons].join("\n"));
}
