/**
 * Bundles one of the tool's own programs, as most of a short run is spent on finding and parsing its modules. A bundle
 * behaves as the source does: `import.meta` and stacks still give the source's files.
 */
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const PACKAGE_URL = new URL("../../../", import.meta.url).href;
const ROOT = fileURLToPath(PACKAGE_URL);

const PROGRAMS = { cli: "tools/cli/main.ts", child: "tools/tasks/child.ts" };

/** Large or native, and needed by few runs. They load from the package's own dependencies. */
const LEFT_OUT = /^(typescript$|@typescript-eslint\/|@modelcontextprotocol\/|@babel\/|oxc-resolver$|tinyglobby$)/;

/** Slow to evaluate, and needed only to read or write a file. A bundle evaluates each when one of its names is first used. */
const PUT_OFF = /^(fflate|\.\/schema\.ts|\.\/fingerprints\.ts)$/;

/** What a bundle has in place of these modules. */
const REPLACED: Record<string, string> = {
  "tools/host/coverage/babel.ts": leftOut("./tools/host/coverage/babel.ts"),
  "tools/host/engines/puppeteer.ts": leftOut("./tools/host/engines/puppeteer.ts"),
  "tools/host/runner/child-script.ts": `export const childScript = () => Bun.fileURLToPath(new URL("dist/bundle/start-child.js", PACKAGE_URL));`,
};

/**
 * Makes `<name>.js` and its source map. With an `outdir` it writes them, with bytecode, for the package's dist/bundle.
 * Bytecode rules out a top-level `await`, so the hash is started before the program is.
 */
export function prebuild(name: keyof typeof PROGRAMS, outdir?: string): Promise<Bun.BuildOutput> {
  const entry = join(ROOT, `${name}.js`);
  const start = `
    import { xxhash } from "./src/core/math/hash-libraries.ts";
    xxhash().then((started) => {
      xxhash.started = started;
      return import("./${PROGRAMS[name]}");
    });`;
  const url = outdir ? `new URL("../../", Bun.pathToFileURL(__filename)).href` : JSON.stringify(PACKAGE_URL);
  return Bun.build({
    entrypoints: [entry],
    files: { [entry]: start },
    outdir,
    target: "bun",
    format: "cjs",
    banner: `var PACKAGE_URL = ${url};`,
    bytecode: outdir !== undefined,
    sourcemap: "linked",
    // This drops the comments that name each module's path on this machine.
    minify: { whitespace: true },
    metafile: true,
    plugins: [AS_IF_IN_PLACE],
  });
}

const AS_IF_IN_PLACE: Bun.BunPlugin = {
  name: "as if in place",
  setup(build) {
    build.onResolve({ filter: PUT_OFF }, ({ path, resolveDir }) => ({
      // fflate's build for Node loads worker threads, which we never use.
      path: Bun.resolveSync(path === "fflate" ? "fflate/browser" : path, resolveDir),
      namespace: "put-off",
    }));
    build.onLoad({ filter: /./, namespace: "put-off" }, ({ path }) => ({ contents: putOff(path), loader: "js" }));
    build.onResolve({ filter: LEFT_OUT }, ({ path }) => ({ path, namespace: "left-out" }));
    build.onLoad({ filter: /./, namespace: "left-out" }, ({ path }) => ({ contents: leftOut(path), loader: "js" }));
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const file = relative(ROOT, path).replaceAll("\\", "/");
      if (file === "tools/tasks/import-tasks.ts") return { contents: taskTable(), loader: "js" };
      const url = `new URL("${file}", PACKAGE_URL)`;
      const source = readFileSync(path, "utf8")
        .replace("= await xxhash()", "= xxhash.started")
        .replaceAll(/import\.meta\.url/g, `${url}.href`)
        .replaceAll(/import\.meta\.dir(name)?/g, `require("node:path").dirname(Bun.fileURLToPath(${url}))`);
      return { contents: REPLACED[file] ?? source, loader: "ts" };
    });
  },
};

/** Each module still loads only when it is asked for. */
function taskTable(): string {
  const rows = [...new Bun.Glob("tools/**/*.ts").scanSync(ROOT)]
    .filter((file) => /defineTask\(/.test(readFileSync(join(ROOT, file), "utf8")))
    .map((file) => file.replaceAll("\\", "/"))
    .map((file) => `"${file}": () => import("../../${file}")`);
  return `export const importTasks = (url) => ({ ${rows.sort()} })[url.slice(PACKAGE_URL.length)]();`;
}

function putOff(file: string): string {
  const { exports } = new Bun.Transpiler({ loader: "ts" }).scan(readFileSync(file));
  const getters = exports.map((name) => `get ${name}() { return require(${JSON.stringify(file)}).${name}; }`);
  return `module.exports = { ${getters.join(", ")} };`;
}

function leftOut(module: string): string {
  return `module.exports = require("node:module").createRequire(PACKAGE_URL + "package.json")(${JSON.stringify(module)});`;
}
