/** All that cannot be done with a game that is a page, and why. */
import { isPage, type Subject } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";

const NO_COPY = "tries moves on copies of a run, and a page cannot be copied; use --policy random, or a module";

const REASONS = {
  check: "looks for the clock and chance in simulation code, and a page may use both; use ticktape audit",
  sweep: "counts wins and losses, and a page has no outcome",
  explore: NO_COPY,
  honest: NO_COPY,
  clairvoyant: NO_COPY,
  "the search": "goes back to earlier states, and a page cannot be copied",
  coverage: "counts code that runs in Bun, and a page's runs in a browser",
  mcp: "reads and poses declared state, and a page declares none",
  "--debug":
    "pauses code that runs in Bun, and a page's runs in a browser; use ticktape view, with the browser's debugger",
  "--export": "writes a viewer that needs no server, and a page is replayed from one; send the replay instead",
  "--profile": "times each system, and a page has none of its own; use the browser's profiler",
};

export type NotOnPages = keyof typeof REASONS;

export function whyNotOnPage(what: NotOnPages): string {
  return `${what} ${REASONS[what]}`;
}

/** Fails if the game is a page, and `what` is one of those that cannot work on it. */
export function refuseOnPage(what: string, { module }: Subject): void {
  if (isPage(module) && Object.hasOwn(REASONS, what))
    throw new UsageError(`${shownPath(module)} is a page: ${whyNotOnPage(what as NotOnPages)}`);
}

/** Fails if there are only pages. */
export function withoutPages<Game extends Subject>(what: NotOnPages, games: readonly Game[]): Game[] {
  const others = games.filter(({ module }) => !isPage(module));
  if (others.length === 0 && games.length > 0) refuseOnPage(what, games[0]);
  return others;
}
