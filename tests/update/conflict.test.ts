import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { sidesOf } from "../../tools/host/files/conflict.ts";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();

/** The fixture after each edit and its update, which several merges share. */
const updated = new Map();

/** Our branch makes coins worth more, theirs makes an edit of its own, both update, and git merges them. */
function merged({ style = "merge", files = {}, theirs = ["game.ts", "x: 40 }", "x: 40, y: 3 }"] } = {}) {
  const coins = project({ ...coinsFiles(), ".gitignore": "node_modules", ...files });
  const settings = ["user.name=test", "user.email=test@example.com", `merge.conflictStyle=${style}`];
  const git = (...args) =>
    Bun.spawnSync(["git", ...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd: coins.dir }).exitCode;
  git("init", "-b", "ours");
  git("add", ".");
  git("commit", "-m", "base");
  git("branch", "theirs");
  for (const [branch, edit] of Object.entries({ theirs, ours: ["game.ts", "points: 10 })", "points: 11 })"] })) {
    git("switch", branch);
    coins.edit(...edit);
    if (updated.has(String(edit))) coins.write(COINS_FIXTURE, updated.get(String(edit)));
    else expect(coins.run("update", "--force").code).toBe(0);
    updated.set(String(edit), coins.read(COINS_FIXTURE));
    git("commit", "-am", branch);
  }
  expect(git("merge", "theirs")).toBe(1);
  return coins;
}

function expectResolved(coins) {
  expect(coins.run("verify")).toMatchObject({ code: 2, out: expect.stringMatching(/merge conflict.*ticktape update/) });
  expect(coins.json("update")).toMatchObject({ code: 0, results: [{ status: "resolved" }] });
  expect(coins.run("verify").code).toBe(0);
}

test("a conflict is resolved from git's copies, when the file has no markers", () => {
  const coins = merged({ files: { ".gitattributes": "*.replay.json merge=binary" } });
  expect(coins.read(COINS_FIXTURE)).not.toContain("<<<<<<<");
  expectResolved(coins);
});

test("a conflict is resolved from its markers alone", () => {
  const coins = merged({ style: "zdiff3" });
  rmSync(coins.path(".git"), { recursive: true });
  coins.write(COINS_FIXTURE, coins.read(COINS_FIXTURE).replaceAll("\n", "\r\n"));
  expectResolved(coins);
});

test("--refactor and the ending must hold against both sides", () => {
  const coins = merged({ theirs: ["game.ts", '"win"', '"loss"'] });
  const before = coins.read(COINS_FIXTURE);
  expect(coins.json("update", "--seconds", "1")).toMatchObject({
    code: 1,
    results: [{ status: "lost", side: "ours" }],
  });
  coins.edit("game.ts", '"loss"', '"win"');
  expect(coins.json("update", "--seconds", "1").results).toMatchObject([{ status: "lost", side: "theirs" }]);
  expect(coins.json("update", "--refactor").results).toMatchObject([{ status: "not-a-refactor", side: "theirs" }]);
  expect(coins.read(COINS_FIXTURE)).toBe(before);
});

test("sides with different inputs are refused, even with --force", () => {
  const coins = merged({ theirs: [COINS_FIXTURE, '[120,"axis"', '[121,"axis"'] });
  const before = coins.read(COINS_FIXTURE);
  const out = expect.stringContaining("ours axis moveX 1 at tick 120, theirs axis moveX 1 at tick 121");
  expect(coins.run("update", "--force")).toMatchObject({ code: 1, out });
  expect(coins.read(COINS_FIXTURE)).toBe(before);
});

test("markers are read with and without the common ancestor, and refused when out of order", () => {
  const file = project().path("a.replay.json");
  for (const base of ["", "||||||| base\nold\n"])
    expect(sidesOf(file, `a\n<<<<<<< HEAD\nb\n${base}=======\nc\n>>>>>>> x\nd`)).toEqual(["a\nb\nd", "a\nc\nd"]);
  expect(() => sidesOf(file, "<<<<<<< HEAD\nb\n>>>>>>> x")).toThrow("line 3");
  expect(() => sidesOf(file, "<<<<<<< HEAD\nb\n=======")).toThrow("no end");
});
