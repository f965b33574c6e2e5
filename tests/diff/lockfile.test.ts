import { expect, test } from "bun:test";
import { changesBetween, lockfilesIn } from "../../tools/host/revisions/lockfile.ts";
import { useProjects } from "../support/project.ts";

const project = useProjects();

/** Each locks ticktape and `@my/speed` at the version, a package that stays, and a workspace if it can. */
const FORMS = {
  Bun: (version, digest) => [
    "bun.lock",
    `{ "packages": {
      "rules": ["rules@workspace:rules-${version}"],
      "same": ["same@3.0.0", "", {}, "sha512-s"],
      "ticktape": ["ticktape@${version}", "", {}, "sha512-t"],
      "same/@my/speed": ["@my/speed@${version}", "", {}, "${digest}"],
    } }`,
  ],
  npm: (version, integrity) => [
    "package-lock.json",
    JSON.stringify({
      packages: {
        "": { version },
        rules: { version },
        "node_modules/rules": { link: true },
        "node_modules/same": { version: "3.0.0" },
        "node_modules/ticktape": { version },
        "node_modules/same/node_modules/@my/speed": { version, integrity },
      },
    }),
  ],
  "npm 6": (version, integrity) => [
    "npm-shrinkwrap.json",
    JSON.stringify({
      dependencies: { same: { version: "3.0.0", dependencies: { "@my/speed": { version, integrity } } } },
    }),
  ],
  pnpm: (version, digest) => [
    "pnpm-lock.yaml",
    `packages:\n  '@my/speed@${version}':\n    resolution: {integrity: ${digest}}\n  same@3.0.0:\n    resolution: {integrity: s}\n`,
  ],
  "pnpm 8": (version, digest) => [
    "pnpm-lock.yaml",
    `packages:\n  /@my/speed@${version}(same@3.0.0):\n    resolution: {integrity: ${digest}}\n`,
  ],
  "Yarn 1": (version, digest) => [
    "yarn.lock",
    `# yarn lockfile v1\n\n"@my/speed@*", "@my/speed@>=1":\n  version "${version}"\n  integrity ${digest}\n\nsame@^3:\n  version "3.0.0"\n`,
  ],
  Yarn: (version, digest) => [
    "yarn.lock",
    `__metadata:\n  version: 8\n\n"@my/speed@npm:*":\n  version: ${version}\n  checksum: ${digest}\n\n"rules@workspace:rules":\n  version: ${version}\n`,
  ],
};

const read = ([name, text]) => lockfilesIn(project({ [name]: text }).dir)[0];

test.each(Object.keys(FORMS))("two lockfiles of %s differ by a version or by contents, and never by form", (form) => {
  const [name, text] = FORMS[form]("1.0.0", "a");
  const was = read([name, text]);
  const speed = { name: "@my/speed", was: ["1.0.0"] };
  expect(changesBetween(was, read(FORMS[form]("2.0.0", "b")))).toEqual([{ ...speed, now: ["2.0.0"] }]);
  expect(changesBetween(was, read(FORMS[form]("1.0.0", "b")))).toEqual([{ ...speed, now: ["1.0.0"] }]);
  expect(read([name, `\uFEFF${text.replaceAll("\n", " \r\n")}`]).text).toBe(was.text);
});

test("a move to another manager changes no package", () => {
  expect(changesBetween(read(FORMS.npm("1.0.0", "a")), read(FORMS.Bun("1.0.0", "b")))).toEqual([]);
});
