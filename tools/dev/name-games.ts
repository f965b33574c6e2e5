/** Names each game's page after its module's path, so that a game which does not load still has its address. */
import { basename, parse } from "node:path";
import type { GameEntry, Project } from "../project/project.ts";

export interface NamedGame extends GameEntry {
  /** Unique, and safe in a URL. */
  readonly name: string;
}

export function nameGames({ games, root }: Project): NamedGame[] {
  const taken = new Set<string>();
  return games.map((game) => {
    const { dir, name: file } = parse(game.module);
    const isNamedByFolder = ["game", "index"].includes(file) && dir !== root && basename(dir) !== "src";
    const stem = (isNamedByFolder ? basename(dir) : file).replace(/[^\w-]+/g, "-");
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
    taken.add(name);
    return { ...game, name };
  });
}
