/** The whole checker against parsing and scope analysis alone, on this project's source repeated to 100,000 lines. */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { globSync } from "tinyglobby";
import { checkText } from "../../tools/check/check-text.ts";
import { parseWithScopes } from "../../tools/check/source/source-file.ts";
import { createZones } from "../../tools/check/zones.ts";
import { median } from "../measure.ts";
import { type Row, within } from "../row.ts";

const LINES = 100_000;
const ROUNDS = 3;
const FILES_PER_TURN = 100;

export default function* check(): Iterable<Row> {
  const root = resolve(import.meta.dir, "../..");
  const paths = globSync("{src,tools,examples}/**/*.ts", { cwd: root, absolute: true }).sort();
  const files: [path: string, text: string][] = [];
  for (let lines = 0; lines < LINES; lines += files[files.length - 1][1].split("\n").length) {
    const path = paths[files.length % paths.length];
    files.push([path, readFileSync(path, "utf8")]);
  }
  const zones = createZones(root, { quarantine: [], rules: { "no-throw": true } });
  const sides = [(path: string, text: string) => checkText(path, text, zones), parseWithScopes];
  // Short turns, so that other load and the collector's rare long runs fall on both sides.
  function round(): number[] {
    const ms = [0, 0];
    for (let start = 0; start < files.length; start += FILES_PER_TURN) {
      for (const [side, work] of sides.entries()) {
        const before = process.cpuUsage();
        for (const [path, text] of files.slice(start, start + FILES_PER_TURN)) work(path, text);
        const { user, system } = process.cpuUsage(before);
        ms[side] += (user + system) / 1000;
      }
    }
    return ms;
  }
  const rounds = Array.from({ length: ROUNDS }, round);
  const [ours, floor] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  yield within({ work: "check 100,000 lines", ours, peer: ["parse + scopes", floor], unit: "ms", target: 1.5 });
}
