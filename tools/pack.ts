/**
 * `bun run pack [file]` makes the tarball that users install. It holds stdlib as one bundle, of the versions installed
 * here, so it needs none of stdlib's packages and no install can change them. Puppeteer and Babel are bundles too, and so is
 * the command. It writes nothing else in the checkout.
 */
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import manifest from "../package.json" with { type: "json" };
import type { math } from "../src/core/index.ts";
import { writeBundles } from "./bundle.ts";
import { makeScratchFolder } from "./host/files/scratch-folder.ts";

const ROOT = resolve(import.meta.dirname, "..");
const SOURCES = ["src", "tools", "schemas", "docs", "LICENSE", "README.md", "CHANGELOG.md"];
const MATH = "src/core/math";
const PUPPETEER = "tools/host/engines/puppeteer.ts";
const BABEL = "tools/host/coverage/babel.ts";
const BUNDLED = /^(@stdlib\/|puppeteer-core$|@babel\/core$|istanbul-lib-instrument$)/;

async function pack(file: string): Promise<void> {
  using scratch = makeScratchFolder();
  const staged = (...names: string[]): string => join(scratch.path, ...names);
  for (const name of SOURCES) cpSync(join(ROOT, name), staged(name), { recursive: true });
  await Bun.$`${process.execPath} run tsc -p tsconfig.build.json --outDir ${staged("dist")}`.cwd(ROOT);

  /** Puts a bundle in a module's place, and the notices of what it holds in dist. */
  async function bundle(name: string, module: string, options?: Partial<Bun.BuildConfig>): Promise<void> {
    const licenses = `dist/${name.toLowerCase()}-licenses.txt`;
    const { outputs, metafile } = await Bun.build({
      entrypoints: [join(ROOT, module)],
      banner: `/*! ${name}, by its authors. The licences and notices are in ticktape's ${licenses}. */`,
      // This drops the comments that name each module's path on this machine.
      minify: { whitespace: true },
      metafile: true,
      ...options,
    });
    writeFileSync(staged(module), await outputs[0].text());
    writeFileSync(staged(licenses), noticesOf(Object.keys(metafile?.inputs ?? {})));
  }
  await bundle("stdlib", `${MATH}/stdlib.ts`);
  cpSync(staged(MATH, "stdlib.ts"), staged("dist", MATH, "stdlib.js"));
  rmSync(staged("dist", MATH, "stdlib.d.ts"));
  // It needs those two only to download a browser.
  await bundle("Puppeteer", PUPPETEER, { target: "bun", external: ["proxy-agent", "yauzl"] });
  // It needs that preset only to read a config file.
  await bundle("Babel", BABEL, { target: "bun", external: ["@babel/preset-typescript"] });

  writeFileSync(staged("dist/bundle-licenses.txt"), noticesOf(await writeBundles(staged("dist/bundle"))));
  // An import would read the bundle on another thread, which costs more than it saves.
  writeFileSync(staged("tools/cli/main.ts"), `require("../../dist/bundle/cli.js");\n`);

  // A function that has changed throws when it is called.
  const packed: { math: typeof math } = await import(staged(MATH, "math.ts"));
  for (const compute of Object.values(packed.math)) compute(1, 1);

  const needed = Object.entries(manifest.dependencies).filter(([name]) => !BUNDLED.test(name));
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
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = ["NOTICE", "LICENSE", "LICENSE.md", "LICENSE.txt", "license"]
      .map((file) => join(folder, file))
      .filter(existsSync);
    const text = files.map((file) => readFileSync(file, "utf8")).join("\n") || `Licensed under ${license}.\n`;
    owners.set(text, [...(owners.get(text) ?? []), `${name}@${version}`]);
  }
  return [...owners].map(([text, names]) => `${names.join("\n")}\n\n${text}`).join(`\n${"=".repeat(80)}\n\n`);
}

await pack(resolve(process.argv[2] ?? `${manifest.name}-${manifest.version}.tgz`));
