/** Packs the working tree and installs it for real, outside the checkout, with the ordinary package managers. */
import { cpSync, existsSync, mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { CLI, coinsFiles, projectIn, ROOT } from "../support/project.ts";

const outside = (folder) => !folder.startsWith(ROOT);
/** `bun run` puts the checkout's own commands first, and they would stand in for any that an install lacks. */
const PATH = [dirname(process.execPath), ...process.env.PATH.split(delimiter).filter(outside)].join(delimiter);
export const ENV = { ...process.env, PATH, NO_COLOR: "1", GITHUB_ACTIONS: "" };

/** Returns what the command printed, and throws that if it fails. */
export async function run(cwd, ...command) {
  const child = Bun.spawn(command, { cwd, env: ENV, stderr: "pipe" });
  const [out, err, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}\n${out}${err}`);
  return out;
}

export async function commitAll(dir) {
  await run(dir, "git", "init", "-q");
  await run(dir, "git", "add", ".");
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
  await run(dir, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "-qm", "Start");
}

/** A repository of the working tree as it is now, so that packing never rebuilds the checkout's own dist. */
export async function copyRepository(dir) {
  const names = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const name of names.split("\0").filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, name), join(dir, name));
  }
  await commitAll(dir);
  symlinkSync(join(ROOT, "node_modules"), join(dir, "node_modules"), "junction");
}

/** Packs the working tree in `scratch`. The checkout's dist, which `bun install` builds, is used unless it is stale. */
export async function packInto(scratch) {
  const [repository, tarball] = [join(scratch, "repository"), join(scratch, "ticktape.tgz")];
  if (isDistFresh()) await run(ROOT, "bun", "pm", "pack", "--ignore-scripts", "--filename", tarball);
  else {
    await copyRepository(repository);
    await run(repository, "bun", "pm", "pack", "--filename", tarball);
  }
  return tarball;
}

function isDistFresh() {
  const changedAt = (name) => statSync(join(ROOT, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const builtAt = changedAt("dist/src/core/index.js");
  // A folder's time shows that a file has left it.
  const sources = globSync(["{src,tools}/**", "package.json", "tsconfig*.json"], { cwd: ROOT, onlyFiles: false });
  return sources.every((name) => changedAt(name) < builtAt);
}

/** Where the tests start the bundle, this has a copy of the checkout start it too, as the tarball of `bun run pack` does. */
export function startFromBundle(copy) {
  const main = "tools/cli/main.ts";
  if (CLI === join(ROOT, main)) return;
  // These may be hard links into the package manager's cache.
  for (const name of [main, "dist/bundle"]) rmSync(join(copy, name), { recursive: true, force: true });
  cpSync(dirname(CLI), join(copy, "dist/bundle"), { recursive: true });
  writeFileSync(join(copy, main), 'require("../../dist/bundle/cli.js");');
}

/** The coins game, after `command` has installed into its folder. */
export async function installInto(dir, ...command) {
  mkdirSync(dir);
  const project = projectIn(dir);
  const files = { ...coinsFiles(), "package.json": '{ "type": "module" }', ".gitignore": "node_modules" };
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  await run(dir, ...command);
  const bin = project.path("node_modules/.bin/ticktape");
  return { ...project, bin, exec: (...words) => run(dir, ...words), ticktape: (...words) => run(dir, bin, ...words) };
}

/** Changes a file of an installed package while `use` runs. */
export async function whileChanged({ path, read, write }, file, from, to, use) {
  const name = `node_modules/${file}`;
  const text = read(name);
  if (!text.includes(from)) throw new Error(`${name} does not contain ${from}`);
  // The file may be a hard link into the package manager's cache, which a write in place would change too.
  rmSync(path(name));
  write(name, text.replaceAll(from, to));
  try {
    await use();
  } finally {
    write(name, text);
  }
}

/** Starts a serving command, and passes `use` the address that it prints. */
export async function whileServing({ bin, dir }, args, use) {
  const child = Bun.spawn([bin, ...args, "--port", "0"], { cwd: dir, env: ENV });
  try {
    let printed = "";
    for await (const chunk of child.stdout.values({ preventCancel: true })) {
      printed += Buffer.from(chunk);
      const url = /http:\/\/\S+/.exec(printed)?.[0];
      if (url) return await use(new URL(url));
    }
    throw new Error(`no address in: ${printed}`);
  } finally {
    child.kill();
    await child.exited;
  }
}
