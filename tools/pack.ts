/**
 * `bun run pack [file]` makes the tarball that users install. It holds stdlib as one bundle, of the versions installed
 * here, so it needs none of stdlib's packages and no install can change them. It writes nothing else in the checkout.
 */
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import manifest from "../package.json" with { type: "json" };
import type { math } from "../src/core/index.ts";
import { makeScratchFolder } from "./host/files/scratch-folder.ts";

const ROOT = resolve(import.meta.dirname, "..");
const SOURCES = ["src", "tools", "schemas", "docs", "LICENSE", "README.md", "CHANGELOG.md"];
const VALUES = "src/core/values";
const LICENSES = "dist/stdlib-licenses.txt";

async function pack(file: string): Promise<void> {
  using scratch = makeScratchFolder();
  const staged = (...names: string[]): string => join(scratch.path, ...names);
  for (const name of SOURCES) cpSync(join(ROOT, name), staged(name), { recursive: true });
  await Bun.$`${process.execPath} run tsc -p tsconfig.build.json --outDir ${staged("dist")}`.cwd(ROOT);

  const { outputs, metafile } = await Bun.build({
    entrypoints: [join(ROOT, VALUES, "stdlib.ts")],
    banner: `/*! stdlib, by The Stdlib Authors, under Apache-2.0. Its notices are in ticktape's ${LICENSES}. */`,
    // This drops the comments that name each module's path on this machine.
    minify: { whitespace: true },
    metafile: true,
  });
  const bundle = await outputs[0].text();
  writeFileSync(staged(VALUES, "stdlib.ts"), bundle);
  writeFileSync(staged("dist", VALUES, "stdlib.js"), bundle);
  rmSync(staged("dist", VALUES, "stdlib.d.ts"));
  writeFileSync(staged(LICENSES), noticesOf(Object.keys(metafile?.inputs ?? {})));

  // A function that has changed throws when it is called.
  const packed: { math: typeof math } = await import(staged(VALUES, "math.ts"));
  for (const compute of Object.values(packed.math)) compute(1, 1);

  const needed = Object.entries(manifest.dependencies).filter(([name]) => !name.startsWith("@stdlib/"));
  const built = {
    ...manifest,
    dependencies: Object.fromEntries(needed),
    devDependencies: undefined,
    scripts: undefined,
  };
  writeFileSync(staged("package.json"), `${JSON.stringify(built, null, 2)}\n`);
  await Bun.$`${process.execPath} pm pack --quiet --filename ${file}`.cwd(scratch.path);
}

/** Each different licence and notice once, under the packages that it is of. */
function noticesOf(modules: readonly string[]): string {
  const folders = new Set(
    modules.flatMap((path) => /.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? []),
  );
  const owners = new Map<string, string[]>();
  for (const folder of [...folders].sort()) {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const text = ["NOTICE", "LICENSE"].map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
    owners.set(text, [...(owners.get(text) ?? []), `${name}@${version}`]);
  }
  return [...owners].map(([text, names]) => `${names.join("\n")}\n\n${text}`).join(`\n${"=".repeat(80)}\n\n`);
}

await pack(resolve(process.argv[2] ?? `${manifest.name}-${manifest.version}.tgz`));
