/** Works out all that `init` will add to a folder, and writes nothing. A folder that has it all gets an empty plan. */
import { existsSync, readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import engine from "../../package.json" with { type: "json" };
import { unlessThrows } from "../../src/values/internal.ts";
import { CONFIG_FILE, configIn } from "../host/project/config-file.ts";
import { engineSourceFor, isGitSpec, notesOn } from "./engine-source.ts";
import { lineEndingOf, parseManifest, readManifestText, specOf, withEntry, withTrusted } from "./manifest.ts";
import { buildScriptIn, configOfPage, isBuilt, listedIn, ownPageIn } from "./own-page.ts";
import { pathFrom, placeOf } from "./repository.ts";
import { starterFor } from "./starter.ts";
import { pageNotes, viteSetupFor } from "./vite.ts";
import { workflowFor } from "./workflow.ts";

const IGNORED = ["node_modules", "failures"];
const LINE_ENDINGS = { rule: "* text=auto eol=lf", why: "A level's text must be the same on every system." };
const ATTRIBUTES = [
  LINE_ENDINGS,
  {
    rule: "*.replay.json merge=binary",
    why: "A blend of two replays is neither run. `ticktape update` resolves a conflict.",
  },
];
const REPLAY = "ticktape verify && ticktape audit";

export interface InitPlan {
  /** By path from the root. One that exists is kept. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** The whole new content of package.json, the Vite config and git's files, where they lack anything. */
  readonly rewritten: ReadonlyMap<string, string | Buffer>;
  readonly notes: readonly string[];
  /** The commands that check and play the game. */
  readonly next: readonly string[];
}

export function planFor(root: string): InitPlan {
  const has = (path: string): boolean => existsSync(join(root, path));
  const read = (path: string): Buffer => (has(path) ? readFileSync(join(root, path)) : Buffer.alloc(0));
  const before = has("package.json") ? readManifestText(join(root, "package.json")) : undefined;
  const config = configIn(root);
  const { page, hasModule } = config
    ? listedIn(unlessThrows(() => readFileSync(config, "utf8")) ?? "")
    : { page: ownPageIn(root), hasModule: false };
  const isOnlyPage = page !== undefined && !hasModule;
  let text = before ?? emptyManifest(root, isOnlyPage);
  const manifest = parseManifest(join(root, "package.json"), text);
  const place = placeOf(root);
  const vite = isOnlyPage && isBuilt(page) ? undefined : viteSetupFor(root, manifest);
  const starter = config || page ? undefined : starterFor(root, vite !== undefined);
  const ownSpec = specOf(manifest, engine.name);
  const source = ownSpec === undefined ? engineSourceFor(root) : { spec: ownSpec };
  const notes = notesOn(source.spec, root);

  // A page may use the clock and chance as it likes, so the rules of `check` are not for it.
  const check = isOnlyPage ? REPLAY : `ticktape check && ${REPLAY}`;
  const scripts: Record<string, string> = { ...(vite ? {} : { dev: "ticktape dev" }), "check:determinism": check };
  const packages: [section: "dependencies" | "devDependencies", name: string, spec: string][] = [
    [isOnlyPage ? "devDependencies" : "dependencies", engine.name, source.spec],
  ];
  if (starter) {
    const at = (path: string): string => posix.join(starter.home, path);
    scripts.test = starter.home === "." ? "bun test" : `bun test ./${starter.home}`;
    if (!vite) scripts.build = `bun ./${at("build.ts")}`;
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

  const needsBuild = page !== undefined && isBuilt(page);
  const build = needsBuild ? buildScriptIn(manifest.scripts) : undefined;
  if (needsBuild) {
    const inCi = build ? `The workflow runs ${build}.` : "Add that step to the workflow too.";
    notes.push(`A replay plays ${page} as it was last built, so build it after each edit. ${inCi}`);
  }
  // A script of the project's own may need more than this workflow sets up.
  const workflow = workflowFor(
    place,
    ["types", "test"].filter((name) => added.includes(name)),
    { hasPage: page !== undefined, build: build ?? (page && vite?.prepare) },
  );
  const workflowPath = pathFrom(root, workflow.file);
  if (place.folder) {
    notes.push(
      `GitHub reads workflows only at the repository's root, so the one for ${place.folder} is ${workflowPath}.`,
    );
  }

  // A folder's rules beat those above it, so ours would undo the repository's exceptions.
  const outerRules = place.above.flatMap((folder) => rulesIn(join(folder, ".gitattributes")));
  const defers = outerRules.some((rule) => / [-!]?(text|eol|crlf|binary)\b/.test(rule));
  const rules = rulesIn(join(root, ".gitattributes"));
  if (defers && ![...outerRules, ...rules].includes(LINE_ENDINGS.rule)) {
    notes.push("The repository's own rules for line endings are kept. Make sure that they give level files eol=lf.");
  }
  const attributes = ATTRIBUTES.filter((entry) => !rules.includes(entry.rule) && !(defers && entry === LINE_ENDINGS));

  const rewritten = new Map<string, string | Buffer>();
  if (vite?.config) rewritten.set(vite.config.path, vite.config.text);
  if (text !== before) rewritten.set("package.json", text);
  const gitignore = read(".gitignore");
  const ignore = missingLines(String(gitignore), added.includes("build") ? [...IGNORED, "dist"] : IGNORED);
  if (ignore) rewritten.set(".gitignore", Buffer.concat([gitignore, Buffer.from(ignore)]));
  if (attributes.length > 0) rewritten.set(".gitattributes", withAttributes(read(".gitattributes"), attributes));
  if (vite) notes.push(...vite.notes, ...(page ? [] : pageNotes(starter?.home)));
  const playsGame = added.includes("dev") || manifest.scripts?.dev === scripts.dev;
  const plugin = isOnlyPage && vite?.notes.length ? undefined : vite;
  const play = plugin?.serve ?? (playsGame ? "bun run dev" : "bun run ticktape dev");
  const steps = isOnlyPage
    ? [`${play}  # play, and press F8 to save a fixture`, "bun run check:determinism  # replay it, as CI will"]
    : ["bun run check:determinism", play];
  return {
    files: new Map<string, string | Uint8Array>([
      ...(source.files ?? []),
      [workflowPath, workflow.text],
      ...(starter?.files ?? []),
      ...(page && !config ? [[CONFIG_FILE, configOfPage(page)] as const] : []),
    ]),
    rewritten,
    notes,
    next: [place.install.local, ...(build ? [`bun run ${build}`] : []), ...steps],
  };
}

/** The code that is beside a page may be CommonJS. */
function emptyManifest(root: string, isOfPage: boolean): string {
  const words =
    basename(root)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const name = words.join("-").slice(0, 100);
  // A package with the engine's name would resolve the game's imports to itself.
  const fields = {
    name: name && name !== engine.name ? name : "game",
    private: true,
    type: isOfPage ? undefined : "module",
  };
  return `${JSON.stringify(fields, null, 2)}\n`;
}

function rulesIn(gitattributes: string): string[] {
  const lines = existsSync(gitattributes) ? readFileSync(gitattributes, "utf8").split("\n") : [];
  return lines.map((line) => line.trim().replace(/\s+/g, " ")).filter((line) => !line.startsWith("#"));
}

/** The last line that matches a path wins, so the project's own rules stay in force. A byte-order mark stays first. */
function withAttributes(old: Buffer, attributes: typeof ATTRIBUTES): Buffer {
  const ending = lineEndingOf(String(old));
  const lines = attributes.map(({ rule, why }) => `# ${why}${ending}${rule}${ending}`).join("");
  const at = String(old).startsWith("\uFEFF") ? Buffer.byteLength("\uFEFF") : 0;
  return Buffer.concat([old.subarray(0, at), Buffer.from(lines), old.subarray(at)]);
}

function missingLines(gitignore: string, folders: readonly string[]): string {
  const listed = gitignore.split("\n").map((line) => line.trim().replace(/^(\*\*)?\/|\/$/g, ""));
  const ending = lineEndingOf(gitignore);
  const lines = folders.filter((folder) => !listed.includes(folder)).map((folder) => `${folder}/${ending}`);
  const isMidLine = gitignore !== "" && !gitignore.endsWith("\n");
  return (lines.length > 0 && isMidLine ? ending : "") + lines.join("");
}
