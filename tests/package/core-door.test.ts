import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/project.ts";

/** Lower it when a name goes. Before you raise it, see whether the code belongs with its caller. */
const MOST_NAMES = 70;

function namesIn(file: string, statement: RegExp) {
  return [...readFileSync(join(ROOT, file), "utf8").matchAll(statement)].flatMap(([, list]) =>
    list.replaceAll(/\btype /g, "").match(/\w+/g),
  );
}

const door = namesIn("src/core/internal.ts", /^export (?:type )?\{([^}]*)\}/gm);

test("core's internal door lists each name, and does not grow", () => {
  expect(readFileSync(join(ROOT, "src/core/internal.ts"), "utf8")).not.toMatch(/^export (?!(type )?\{)/m);
  expect(door.length).toBeLessThanOrEqual(MOST_NAMES);
});

test("a layer above or a tool imports every name in core's internal door", () => {
  const imported = [...new Bun.Glob("{src,tools}/**/*.ts").scanSync(ROOT)].flatMap((file) =>
    namesIn(file, /\{([^}]*)\} from "[^"]*core\/internal\.ts"/g),
  );
  expect(door.filter((name) => !imported.includes(name))).toEqual([]);
});
