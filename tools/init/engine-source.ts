/** Where a project gets ticktape from. It is on no registry, so a version number would not install. */
import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import * as walk from "empathic/walk";
import engine from "../../package.json" with { type: "json" };
import { attempt } from "../../src/values/internal.ts";
import { makeScratchFolder } from "../host/files/scratch-folder.ts";
import { isInside } from "../host/terminal/is-inside.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { parseManifest, specOf } from "./manifest.ts";

const RUNNING_COPY = resolve(import.meta.dirname, "../..");
const BUILD_CONFIG = "tsconfig.build.json";
const VENDORED = `vendor/ticktape-${engine.version}.tgz`;

export interface EngineSource {
  readonly spec: string;
  /** Files that the spec needs, by path from the project's root. */
  readonly files?: ReadonlyMap<string, Uint8Array>;
}

/** The spec of whatever installed the running copy or holds the project; failing that, a tarball of the running copy. */
export function engineSourceFor(root: string): EngineSource {
  for (const folder of [...walk.up(RUNNING_COPY), ...walk.up(root)]) {
    const file = join(folder, "package.json");
    const spec = attempt(() => specOf(parseManifest(file, readFileSync(file, "utf8")), engine.name));
    const source = spec.ok && spec.value && inherit(spec.value, folder, root);
    if (source) return source;
  }
  return {
    spec: `file:${VENDORED}`,
    files: new Map([[VENDORED, packRunningCopy()]]),
  };
}

function inherit(spec: string, from: string, root: string): EngineSource | undefined {
  // These mean something only to the project that has them.
  if (/^(workspace|catalog|link):/.test(spec)) return undefined;
  const path = pathIn(spec);
  if (path === undefined) return { spec };
  const target = resolve(from, path);
  if (!existsSync(target)) return undefined;
  return { spec: `file:${(isAbsolute(path) ? target : relative(root, target)).replaceAll(sep, "/")}` };
}

function pathIn(spec: string): string | undefined {
  const isPath = isAbsolute(spec) || /^file:|^\.|^[^:]*\.(tgz|tar\.gz)$/.test(spec);
  return isPath ? spec.replace(/^file:/, "") : undefined;
}

/** Such a package comes unbuilt, and Bun runs its build script only if the project trusts it. */
export function isGitSpec(spec: string): boolean {
  return (
    pathIn(spec) === undefined && /^(git[+:@]|(github|gitlab|bitbucket):)|\.git(#|$)|^[\w-]+\/[\w.-]+(#|$)/.test(spec)
  );
}

/** What CI needs, if the spec leads to something on this machine. */
export function notesOn(spec: string, root: string): string[] {
  const path = pathIn(spec);
  if (path === undefined && !/^(git\+file|link):/.test(spec)) return [];
  return path !== undefined && !isAbsolute(path) && isInside(root, resolve(root, path))
    ? [`ticktape installs from ${path}. Commit it for CI, or put a git URL in package.json.`]
    : [`ticktape installs from ${spec}. For CI, put a git URL or a committed tarball in package.json instead.`];
}

/** An installed copy has its build. A checkout's may be missing or stale, so a new one is made outside it. */
function packRunningCopy(): Uint8Array {
  using scratch = makeScratchFolder();
  const file = join(scratch.path, "ticktape.tgz");
  if (existsSync(join(RUNNING_COPY, BUILD_CONFIG))) runBun(RUNNING_COPY, "run", "pack", file);
  else runBun(RUNNING_COPY, "pm", "pack", "--ignore-scripts", "--filename", file);
  return readFileSync(file);
}

function runBun(cwd: string, ...args: readonly string[]): void {
  const { success, stdout, stderr } = Bun.spawnSync([process.execPath, ...args], { cwd });
  if (!success) throw new UsageError(`cannot pack this copy of ticktape:\n${stdout}${stderr}`.trim());
}
