/** A test that needs what a system lacks is skipped there, with a line that gives its name and the reason. */
import { test } from "bun:test";

const isLinux = process.platform === "linux";
const isPosix = process.platform !== "win32";

const NEEDS = {
  sh: [isPosix, "it needs a POSIX shell"],
  signals: [isPosix, "Windows has no signals to send"],
  modes: [isPosix, "Windows has no POSIX file modes"],
  links: [isPosix, "a symbolic link needs a privilege on Windows"],
  TMPDIR: [isPosix, "Windows does not read TMPDIR"],
  linux: [isLinux, "it needs Linux's own tools, such as /proc and prlimit"],
  "parent-death": [isLinux, "it needs Linux's signal on the death of a parent"],
  cmd: [!isPosix, "only Windows has cmd and PowerShell 5.1"],
} as const;

/** Stands in for `test`, as in `testWith("signals")("Ctrl-C removes the copy", () => {})`. */
export function testWith(...needs: (keyof typeof NEEDS)[]) {
  return testUnless(needs.flatMap((need) => (NEEDS[need][0] ? [] : NEEDS[need][1])));
}

export function testUnless(reasons) {
  if (reasons.length === 0) return test;
  function skip(name) {
    console.warn(`skipped "${name}": ${reasons.join("; ")}`);
    test.skip(name, () => {});
  }
  return Object.assign(skip, { each: () => skip });
}
