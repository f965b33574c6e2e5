import { expect, spyOn, test } from "bun:test";
import * as fs from "node:fs";
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { holdsReplay, replaceReplay } from "../../../tools/host/files/replay-output.ts";
import { createFile, replaceFile } from "../../../tools/host/files/write.ts";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../../support/project.ts";
import { testWith } from "../../support/systems.ts";

const project = useProjects();

test("a taken name is left alone, a broken link too, and no draft stays behind", () => {
  const { path, read } = project({ "out/old": "precious" });
  symlinkSync(path("nowhere"), path("out/link"), "junction");
  expect(["old", "link", "new"].map((name) => createFile(path(`out/${name}`), "text"))).toEqual([false, false, true]);
  expect([read("out/old"), read("out/new")]).toEqual(["precious", "text"]);
  expect(readdirSync(path("out")).sort()).toEqual(["link", "new", "old"]);
  expect(() => createFile(path("out/old/under"), "text")).toThrow("cannot write");
});

test("a reformatted replay is still the same one", () => {
  const text = coinsFiles()[COINS_FIXTURE];
  const { path } = project({ same: text.replaceAll("\n", "\r\n"), other: text.replace('"coins"', '"other"') });
  expect(["same", "other"].map((name) => holdsReplay(path(name), text))).toEqual([true, false]);
});

testWith("links", "modes")("a link stays a link, and the file keeps its mode", () => {
  const { path, read } = project({ "store/real": "old" });
  chmodSync(path("store/real"), 0o666);
  symlinkSync("store/real", path("link"));
  symlinkSync("store/later", path("ahead"));
  for (const name of ["link", "ahead"]) replaceFile(path(name), name);
  expect([read("store/real"), read("store/later")]).toEqual(["link", "ahead"]);
  expect(["link", "ahead"].map((name) => lstatSync(path(name)).isSymbolicLink())).toEqual([true, true]);
  expect(statSync(path("store/real")).mode & 0o777).toBe(0o666);
});

testWith("links")("the file that is checked is the file that is written", () => {
  const { dir, path, read } = project({ "far/deep/keep": "", mine: "precious" });
  symlinkSync("far/deep", path("link"));
  replaceReplay(`${dir}/link/../mine`, "text");
  expect([read("mine"), read("far/mine")]).toEqual(["precious", "text"]);
});

test("a name as long as the system allows can be written", () => {
  const { path, read } = project();
  createFile(path("n".repeat(255)), "text");
  expect(read("n".repeat(255))).toBe("text");
});

test("a replay replaces a replay, even a damaged one, and no file that only quotes one", () => {
  const text = coinsFiles()[COINS_FIXTURE];
  const own = { empty: "", cut: text.slice(0, 99), marked: `\uFEFF${text}`, conflict: `<<<<<<< HEAD\n${text}` };
  const other = { source: `export default ${text}`, wrapper: `{ "report": ${text} }`, level: '{ "tiles": [] }' };
  const { path, read } = project({ ...own, ...other });
  for (const name of Object.keys(own)) {
    replaceReplay(path(name), text);
    expect(read(name)).toBe(text);
  }
  for (const [name, before] of Object.entries(other)) {
    expect(() => replaceReplay(path(name), text)).toThrow("is not a replay");
    expect(read(name)).toBe(before);
  }
});

test("a file that another program holds for a moment is replaced, and one that stays held is named and kept", () => {
  const { dir, path, read } = project({ held: "old" });
  const refuse = () => {
    throw Object.assign(new Error("busy"), { code: "EBUSY" });
  };
  using rename = spyOn(fs, "renameSync").mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  replaceFile(path("held"), "new");
  expect([read("held"), rename.mock.calls.length]).toEqual(["new", 3]);
  rename.mockImplementation(refuse);
  expect(() => replaceFile(path("held"), "newer")).toThrow("another program is using it");
  expect([read("held"), readdirSync(dir).sort()]).toEqual(["new", ["held", "node_modules"]]);
});
