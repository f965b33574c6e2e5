import { expect, test } from "bun:test";
import { chmodSync, symlinkSync } from "node:fs";
import { basename } from "node:path";
import game from "../../../examples/coins/game.ts";
import { createSim } from "../../../src/core/index.ts";
import { decodeReplay, encodeSave } from "../../../src/replay/index.ts";
import { findReplays } from "../../../tools/host/files/find-replays.ts";
import { testFixtures } from "../../../tools/testing/test-fixtures.ts";
import { COINS_FIXTURE, coinsFiles, ROOT, useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";

const project = useProjects();
const FOLDER = "fixtures/replays";
const REPLAY = coinsFiles()[COINS_FIXTURE];
const SAVE = encodeSave(createSim(game, { seed: 1 }));
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;
const utf16 = (text) => Buffer.from(text, "utf16le");

function coinsWith(files) {
  const placed = Object.entries(files).map(([name, text]) => [`${FOLDER}/${name}`, text]);
  return project({ ...coinsFiles(), ...Object.fromEntries(placed) });
}

function statusesOf({ results }) {
  return Object.fromEntries(results.map(({ file, status }) => [basename(file), status]));
}

test("every replay and save is verified whatever its name, and no other file", () => {
  const names = ["bug.replay (1).json", "BUG.REPLAY.JSON", "three.json", "no-ending", ".hidden/deep.txt"];
  const coins = coinsWith({
    ...Object.fromEntries(names.map((name) => [name, `\uFEFF${REPLAY}`])),
    "save.json": SAVE,
    "level.json": "[[0, 1]]",
    "tsconfig.json": "{\n  // mine\n}",
    "notes.md": `A replay looks like this: ${REPLAY}`,
    "win.replay.png": Buffer.from([0x89, 0x50, 0x4e, 0x47]),
    ".gitkeep": "",
    ".1.ticktape-draft": REPLAY.slice(0, 99),
  });
  const expected = [COINS_FIXTURE, "save.json", ...names].map((name) => [basename(name), "passed"]);
  expect(statusesOf(coins.json("verify"))).toEqual(Object.fromEntries(expected));
  const cases = [];
  testFixtures((name) => cases.push(name), game, coins.path(FOLDER));
  expect(cases).toHaveLength(expected.length);
});

test("what may be a damaged replay is an error", () => {
  const damaged = {
    "cut.json": REPLAY.slice(0, 9),
    "cut.txt": REPLAY.slice(0, 99),
    "empty.json": "",
    "comment.json": `// mine\n${REPLAY}`,
    "typo.json": REPLAY.replace('"format"', '"fromat"'),
    "pointer.json": POINTER,
    "wide.json": utf16(REPLAY),
    "packed.replay.json.gz": Bun.gzipSync(REPLAY),
    "save.replay.json": SAVE,
  };
  const result = coinsWith(damaged).json("verify");
  const refused = Object.keys(damaged).map((name) => [name, "refused"]);
  expect(statusesOf(result)).toEqual({ [basename(COINS_FIXTURE)]: "passed", ...Object.fromEntries(refused) });
  expect(result.code).toBe(2);
});

testWith("links")("links are followed, and one that leads nowhere is an error", () => {
  const coins = project({ ...coinsFiles(), "shared/far.json": REPLAY });
  const links = { "gone.replay.json": "nowhere", more: "unmounted", loop: "loop", back: ".", shared: "../../shared" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, coins.path(`${FOLDER}/${name}`));
  expect(coins.json("verify")).toMatchObject({
    code: 2,
    results: [
      { file: COINS_FIXTURE, ok: true },
      { error: "this is a link to nowhere, which does not exist" },
      { error: expect.stringContaining("in a circle") },
      { error: "this is a link to unmounted, which does not exist" },
      { file: `${FOLDER}/shared/far.json`, ok: true },
    ],
  });
  expect(findReplays([coins.path(`${FOLDER}/loop`)], "")).toEqual([coins.path(`${FOLDER}/loop`)]);
});

testWith("modes")("a folder or a file that may not be read is an error", () => {
  const coins = coinsWith({ "locked/a.replay.json": REPLAY, "secret.json": REPLAY });
  // Nothing is unreadable to root, so the script gives that up once it has loaded its code.
  const script = `import { findReplays } from "${ROOT}/tools/host/files/find-replays.ts";
    import { readText } from "${ROOT}/tools/host/files/read.ts";
    if (process.getuid() === 0) process.setuid(65534);
    for (const file of findReplays([], "${FOLDER}")) {
      try { readText(file); } catch (error) { console.log(file, error.message); }
    }`;
  const locked = [`${FOLDER}/locked`, `${FOLDER}/secret.json`];
  chmodSync(coins.dir, 0o755);
  for (const name of locked) chmodSync(coins.path(name), 0);
  const { stdout } = Bun.spawnSync([process.execPath, "-e", script], { cwd: coins.dir });
  for (const name of locked) chmodSync(coins.path(name), 0o700);
  expect(`${stdout}`).toBe(locked.map((name) => `${name} permission is denied (EACCES)\n`).join(""));
});

test.each([
  ["Git LFS pointer", () => Buffer.from(POINTER)],
  ["gzip", (text) => Buffer.from(Bun.gzipSync(text))],
  ["UTF-16", (text) => utf16(`\uFEFF${text}`)],
  ["UTF-16", (text) => utf16(`\uFEFF${text}`).swap16()],
  ["UTF-16", utf16],
  ["a picture", () => Buffer.from("89504e470d0a1a0a0000000d49484452", "hex")],
  ["binary", (text) => Buffer.from(`PK\x03\x04${text}`)],
])("a file that is %s is refused as that", (cause, encode) => {
  const coins = project({ ...coinsFiles(), replay: encode(REPLAY), save: encode(SAVE), shard: encode("{ }") });
  for (const args of [
    ["inspect", "replay"],
    ["inspect", "save"],
    ["sweep", "--merge", "shard"],
  ]) {
    expect(coins.run(...args)).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
  }
  expect(decodeReplay(encode(REPLAY).toString()).error.message).toContain(cause);
});

test.each([
  ["ffd8ffe000104a464946", "a picture"],
  ["474946383961010001", "a picture"],
  ["524946461a0000005745425056503820", "a picture"],
  ["7b2261223a1b00ff", "at line 1, column 6"],
  ["255044462d0a25e2e3", "at line 1, column 1"],
])("the bytes %s are not repeated in the message", (bytes, cause) => {
  const { message } = decodeReplay(Buffer.from(bytes, "hex").toString()).error;
  expect(message).toContain(cause);
  expect(message).toMatch(/^[ -~]+$/);
});

test("a file in a one-byte encoding is refused, and not read with other letters", () => {
  const coins = project({ save: Buffer.from(SAVE.replace('"coins"', '"pièces"'), "latin1") });
  expect(coins.run("inspect", "save")).toMatchObject({ code: 2, err: expect.stringContaining("not UTF-8") });
});

testWith("TMPDIR")("a temporary folder that cannot be used is named", () => {
  const mine = project();
  mine.env.TMPDIR = mine.path("missing");
  expect(mine.run("init")).toMatchObject({ code: 2, err: expect.stringMatching(/^error: .*missing.*set TMPDIR.*\n$/) });
});
