/** In a process of its own: reads one file, and prints the complaint and how much the process grew. */
import { readFileSync } from "node:fs";
import { decodeReplay, decodeSave } from "ticktape/replay";
import game from "../formats/game.ts";

const [kind, file] = process.argv.slice(2);
const text = readFileSync(file, "utf8");
const before = process.memoryUsage.rss();
const { error } = kind === "save" ? decodeSave(game, text) : decodeReplay(text);
console.log(JSON.stringify({ message: error?.message, grownMb: (process.memoryUsage.rss() - before) / 2 ** 20 }));
