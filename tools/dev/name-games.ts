/** Names each game's page after its module's path, so that a game which does not load still has its address. */
import { parse, sep } from "node:path";
import type { GameEntry, Project } from "../host/project/project.ts";

export interface NamedGame extends GameEntry {
  /** Unique, and safe in a URL. */
  readonly name: string;
}

export function nameGames({ games }: Project): NamedGame[] {
  const taken = new Set<string>();
  return games.map((game) => {
    const stem = stemOf(game.module);
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}-${count}`;
    taken.add(name);
    return { ...game, name };
  });
}

/** The last part of the path that says something: `starfall/src/game.ts` is `starfall`. */
function stemOf(module: string): string {
  const { dir, name } = parse(module);
  const telling = [...dir.split(sep), name].findLast((part) => !["game", "index", "src"].includes(part));
  return telling?.match(/\w+/g)?.join("-") ?? "game";
}
