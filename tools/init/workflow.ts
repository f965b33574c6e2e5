/** The GitHub workflow of a project. Each folder of a repository gets a file of its own, and its name stays text. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Place } from "./repository.ts";
import { readTemplate } from "./starter.ts";

export interface Workflow {
  /** An absolute path. */
  readonly file: string;
  readonly text: string;
}

const BROWSER_STEP = `      - name: See that the runner has a browser, in which a page is replayed
        run: google-chrome --version
`;

/** `scripts` are run after the determinism check. The script `build` makes a page before it. */
export function workflowFor(
  { top, folder, install }: Place,
  scripts: readonly string[],
  { hasPage = false, build = "" } = {},
): Workflow {
  const before = (hasPage ? BROWSER_STEP : "") + (build ? `      - run: bun run ${build}\n` : "");
  const installsIn = install.folder === folder ? "" : `\n        working-directory: ${pathText(install.folder)}`;
  let text = readTemplate("determinism.yml")
    .replace("BUN_VERSION", Bun.version)
    .replace("bun install --frozen-lockfile", () => install.ci + installsIn)
    .replace("      - run: bun run check:determinism", (step) => before + step);
  let name = "determinism";
  if (folder) {
    const words = folder.toLowerCase().match(/[a-z0-9]+/g) ?? [];
    // The words alone are the same for a/b and a-b.
    const hash = createHash("sha256").update(folder).digest("hex").slice(0, 8);
    name = [name, words.join("-").slice(0, 60), hash].filter(Boolean).join("-");
    const defaults = `    defaults:\n      run:\n        working-directory: ${pathText(folder)}\n`;
    text = text
      .replace("    steps:", (steps) => defaults + steps)
      .replace("name: Determinism", () => `name: ${quoted(`Determinism (${folder.replaceAll("${{", "$ {{")})`)}`);
  }
  return {
    file: join(top, ".github/workflows", `${name}.yml`),
    text: text + scripts.map((script) => `      - run: bun run ${script}\n`).join(""),
  };
}

/** GitHub evaluates expressions even between quotes, so their opening marks go in as an expression's string. */
function pathText(folder: string): string {
  return quoted((folder || ".").replaceAll("${{", () => `\${{ '\${{' }}`));
}

/** A JSON string is a YAML string, once the characters that YAML forbids or takes for line breaks are escaped. */
function quoted(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}
