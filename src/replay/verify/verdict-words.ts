/** What a verdict lists, in the words that the terminal and the viewer share. */
import type { PlayChange, Verdict } from "./verdict.ts";

/** `countedTo` follows the counts of an event. */
export function changeWords(
  { kind, name, counts: [was, now] = [0, 0] }: PlayChange,
  { countedTo = "", quotes = '""' } = {},
): string {
  // ticktape-allow locale: words for a report, which no run reads
  const counts = `was ${was.toLocaleString("en")}, now ${now.toLocaleString("en")}${countedTo}`;
  switch (kind) {
    case "field":
      return name;
    case "removed":
      return `${name}: removed, though it changed during the run`;
    case "swapped":
      return `${name}: the recorded values, with other entities`;
    case "spawns":
      return `${name === "" ? "some entities" : `entities with ${name}`}: spawned or despawned otherwise`;
    case "event":
      return `the event ${quotes[0]}${name}${quotes[1]}: ${was === now ? "other ticks or payloads, or another order" : counts}`;
  }
}

/** Each kind of edit that there is, with its names. */
export function editsOf({ fields: { renamed, added, removed }, newKinds }: Verdict): [string, readonly string[]][] {
  const edits: [string, readonly string[]][] = [
    ...renamed.map(({ from, to }): [string, string[]] => ["renamed", [`${from} to ${to}`]]),
    ["added", added],
    ["removed", removed],
    ...newKinds.map((components): [string, readonly string[]] => ["new kind of entity", components]),
  ];
  return edits.filter(([, names]) => names.length > 0);
}
