import { expect, test } from "bun:test";
import { readdirSync, symlinkSync } from "node:fs";
import { holdsReplay } from "../../tools/files/replay-output.ts";
import { createFile } from "../../tools/files/write.ts";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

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
