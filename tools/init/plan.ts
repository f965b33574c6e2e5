/** Works out all that `init` will add to a folder, and writes nothing. A folder that has it all gets an empty plan. */
import { existsSync, readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import engine from "../../package.json" with { type: "json" };
import { CONFIG_FILE, configIn } from "../host/project/config-file.ts";
import { engineSourceFor, isGitSpec, notesOn } from "./engine-source.ts";
import { lineEndingOf, parseManifest, specOf, withEntry, withTrusted } from "./manifest.ts";
import { readTemplate, starterFor } from "./starter.ts";

const WORKFLOW = ".github/workflows/determinism.yml";
const IGNORED = ["node_modules", "failures"];
const ATTRIBUTES = [
  { rule: "* text=auto eol=lf", why: "A level's text must be the same on every system." },
  {
    rule: "*.replay.json merge=binary",
    why: "A blend of two replays is neither run. `ticktape update` resolves a conflict.",
  },
];
const CHECK = "ticktape check && ticktape verify && ticktape audit";

export interface InitPlan {
  /** By path from the root. One that exists is kept. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** The new text of package.json, if it lacks anything. */
  readonly manifest?: string;
  /** What .gitignore lacks. */
  readonly ignore: string;
  /** What .gitattributes lacks. */
  readonly attributes: string;
  readonly notes: readonly string[];
  /** The commands that check and play the game. */
  readonly next: readonly string[];
}

export function planFor(root: string): InitPlan {
  const has = (path: string): boolean => existsSync(join(root, path));
  const read = (path: string): string | undefined => (has(path) ? readFileSync(join(root, path), "utf8") : undefined);
  const before = read("package.json");
  let text = before ?? emptyManifest(root);
  const manifest = parseManifest(join(root, "package.json"), text);
  const starter = configIn(root) ? undefined : starterFor(root);
  const ownSpec = specOf(manifest, engine.name);
  const source = ownSpec === undefined ? engineSourceFor(root) : { spec: ownSpec };
  const notes = notesOn(source.spec, root);

  const scripts: Record<string, string> = { dev: "ticktape dev", "check:determinism": CHECK };
  const packages: [section: "dependencies" | "devDependencies", name: string, spec: string][] = [
    ["dependencies", engine.name, source.spec],
  ];
  if (starter) {
    const at = (path: string): string => posix.join(starter.home, path);
    scripts.test = starter.home === "." ? "bun test" : `bun test ./${starter.home}`;
    scripts.build = `bun build ./${at("index.html")} --minify --outdir ${at("dist")}`;
    if (has(at("tsconfig.json"))) {
      notes.push(
        "Your tsconfig.json is kept. The game needs allowImportingTsExtensions, and Bun's and the DOM's types.",
      );
    } else scripts.types = `tsc -p ${at("tsconfig.json")}`;
    if (starter.home !== ".") {
      notes.push(`The starter game is in ${starter.home}, apart from your code. Add your own game to ${CONFIG_FILE}.`);
    }
    packages.push(
      ["dependencies", "pixi.js", engine.peerDependencies["pixi.js"]],
      ["devDependencies", "@types/bun", "^1"],
      ["devDependencies", "typescript", engine.dependencies.typescript],
    );
  }

  const added = Object.keys(scripts).filter((name) => manifest.scripts?.[name] === undefined);
  for (const name of added) text = withEntry(text, "scripts", name, scripts[name]);
  for (const [section, name, spec] of packages) {
    if (specOf(manifest, name) === undefined) text = withEntry(text, section, name, spec);
  }
  if (isGitSpec(source.spec) && !manifest.trustedDependencies?.includes(engine.name)) {
    text = withTrusted(text, engine.name);
    if (before !== undefined && !manifest.trustedDependencies) {
      notes.push(
        "package.json now has trustedDependencies. Bun runs install scripts only for the packages listed there.",
      );
    }
  }

  // A script of the project's own may need more than this workflow sets up.
  const steps = ["types", "test"]
    .filter((name) => added.includes(name))
    .map((name) => `      - run: bun run ${name}\n`);
  const workflow = readTemplate("determinism.yml") + steps.join("");
  const playsGame = added.includes("dev") || manifest.scripts?.dev === scripts.dev;
  return {
    files: new Map<string, string | Uint8Array>([
      ...(source.files ?? []),
      [WORKFLOW, workflow],
      ...(starter?.files ?? []),
    ]),
    manifest: text === before ? undefined : text,
    ignore: missingLines(read(".gitignore") ?? "", added.includes("build") ? [...IGNORED, "dist"] : IGNORED),
    attributes: missingAttributes(read(".gitattributes") ?? ""),
    notes,
    next: ["bun install", "bun run check:determinism", playsGame ? "bun run dev" : "bun run ticktape dev"],
  };
}

function emptyManifest(root: string): string {
  const words =
    basename(root)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const name = words.join("-").slice(0, 100);
  // A package with the engine's name would resolve the game's imports to itself.
  const fields = { name: name && name !== engine.name ? name : "game", private: true, type: "module" };
  return `${JSON.stringify(fields, null, 2)}\n`;
}

function missingAttributes(gitattributes: string): string {
  const listed = gitattributes.split("\n").map((line) => line.trim().replace(/\s+/g, " "));
  const ending = lineEndingOf(gitattributes);
  return ATTRIBUTES.filter(({ rule }) => !listed.includes(rule))
    .map(({ rule, why }) => `# ${why}${ending}${rule}${ending}`)
    .join("");
}

function missingLines(gitignore: string, folders: readonly string[]): string {
  const listed = gitignore.split("\n").map((line) => line.trim().replace(/^(\*\*)?\/|\/$/g, ""));
  const ending = lineEndingOf(gitignore);
  const lines = folders.filter((folder) => !listed.includes(folder)).map((folder) => `${folder}/${ending}`);
  const isMidLine = gitignore !== "" && !gitignore.endsWith("\n");
  return (lines.length > 0 && isMidLine ? ending : "") + lines.join("");
}
