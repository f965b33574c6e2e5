/** The docs are run: every `ts` block is type-checked and, unless it needs a page, executed. Every link leads somewhere. */
import { expect, test } from "bun:test";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { coinsFiles, ROOT, useProjects } from "../support/project.ts";

const pages = globSync(["*.md", "docs/*.md"], { cwd: ROOT })
  .sort()
  .map((page) => [page, readFileSync(join(ROOT, page), "utf8")]);
// The guide to renderers needs other packages, and tests/browser/guide.test.ts checks it with them.
const samples = pages
  .filter(([page]) => page !== "docs/renderers.md")
  .flatMap(([page, text]) =>
    [...text.matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code], index) => {
      const name = `${page.replace(/\W/g, "-")}-${index + 1}`;
      return [code.includes('"bun:test"') ? `${name}.test.ts` : `${name}.ts`, code];
    }),
  );

const { compilerOptions } = await Bun.file(join(ROOT, "tsconfig.json")).json();
const project = useProjects()({
  ...coinsFiles(),
  ...Object.fromEntries(samples),
  "tsconfig.json": JSON.stringify({ compilerOptions }),
});
for (const name of ["pixi.js", "bun-types"])
  symlinkSync(join(ROOT, "node_modules", name), project.path(`node_modules/${name}`), "junction");

function bun(...args) {
  const { exitCode, stdout, stderr } = Bun.spawnSync([process.execPath, ...args], {
    cwd: project.dir,
    env: project.env,
  });
  return { exitCode, out: stdout.toString(), err: exitCode === 0 ? "" : stderr.toString() };
}

test("every sample type-checks", () => {
  expect(samples.length).toBeGreaterThan(20);
  expect(bun("check")).toEqual({ exitCode: 0, out: "", err: "" });
});

test.each(samples.filter(([, code]) => !/"ticktape\/(pixi|browser)"/.test(code)))(
  "%s runs, and prints what it says",
  (name, code) => {
    const { out, ...ending } = name.endsWith(".test.ts") ? bun("test", `./${name}`) : bun(name);
    expect(ending).toEqual({ exitCode: 0, err: "" });
    const bare = (text) => text.replace(/[\s,"]/g, "");
    for (const [, claim] of code.matchAll(/^console\.log\(.*\); \/\/ (.+)$/gm))
      expect(bare(out)).toContain(bare(claim));
  },
);

test.each(pages)("the links in %s lead to files and headings", (page, text) => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const file = join(ROOT, path ? join(dirname(page), path) : page);
    if (!existsSync(file)) return true;
    const slugs = [...readFileSync(file, "utf8").matchAll(/^#+ (.+)$/gm)].map(([, heading]) => slug(heading));
    // GitHub numbers the repeats of a heading, from 1.
    const anchors = slugs.map((name, index) => {
      const repeats = slugs.slice(0, index).filter((earlier) => earlier === name).length;
      return repeats > 0 ? `${name}-${repeats}` : name;
    });
    return anchor && !anchors.includes(anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
