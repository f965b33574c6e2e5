/** Where `ticktape/portable` is in force, and what runs before it, from the order in which a game's modules load. */

export const PORTABLE = "ticktape/portable";

export interface Load {
  readonly specifier: string;
  /** Set for a source file of the project's own. */
  readonly source?: string;
  readonly isLibrary: boolean;
}

/** Of a file that only games with `ticktape/portable` load. */
export interface Portability {
  /** Its own top level runs before `Math` is replaced. */
  readonly isEarly: boolean;
  /** The specifiers of the libraries that it loads before then. */
  readonly earlyLibraries: readonly string[];
}

/** `loadsOf` gives a file's imports in the order in which they run. */
export function portableFiles(
  games: readonly string[],
  loadsOf: (path: string) => readonly Load[],
): Map<string, Portability> {
  const found = new Map<string, Portability>();
  const unprotected = new Set<string>();
  for (const game of games) {
    const files = new Map<string, { isEarly: boolean; earlyLibraries: string[] }>();
    let isInForce = false;
    const visit = (path: string): void => {
      if (files.has(path)) return;
      const file = { isEarly: false, earlyLibraries: [...(found.get(path)?.earlyLibraries ?? [])] };
      files.set(path, file);
      for (const { specifier, source, isLibrary } of loadsOf(path)) {
        if (specifier === PORTABLE) isInForce = true;
        else if (source) visit(source);
        else if (isLibrary && !isInForce) file.earlyLibraries.push(specifier);
      }
      file.isEarly = !isInForce || found.get(path)?.isEarly === true;
    };
    visit(game);
    for (const [path, file] of files) {
      if (isInForce) found.set(path, file);
      else unprotected.add(path);
    }
  }
  for (const path of unprotected) found.delete(path);
  return found;
}
