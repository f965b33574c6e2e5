/**
 * Writes a site and the project's public files into a folder. It replaces or removes only files that an export wrote
 * and nobody has changed since.
 */
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../host/files/cause.ts";
import { type OutputKind, replaceFile, writeOutput } from "../host/files/write.ts";
import { publicFiles, publicFolder } from "../host/pages/public-file.ts";
import type { Project } from "../host/project/project.ts";
import { isInside, staysInside } from "../host/terminal/is-inside.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { Site } from "./site.ts";

/** In the format of `sha256sum`. */
const LEDGER = "ticktape-view.sha256";
const LEDGER_OUTPUT: OutputKind = {
  name: "an export's list of files",
  matches: (text) => text.split(/\r?\n/).every((line) => /^([\da-f]{64} {2}.+)?$/.test(line)),
};

/** Returns the files' names. As on the server, the viewer's own come before public ones of the same name. */
export async function exportSite(site: Site, project: Project, dir: string): Promise<string[]> {
  try {
    if (isInside(publicFolder(project), dir)) {
      throw new UsageError("each export would take in the last, from the public folder; choose another folder");
    }
    const files = new Map<string, Buffer>();
    for (const [name, blob] of [...publicFiles(project), ...site]) {
      if (name !== LEDGER) files.set(name, Buffer.from(await blob.arrayBuffer()));
    }
    write(files, dir);
    return [...files.keys()];
  } catch (error) {
    throw new UsageError(`cannot export to ${shownPath(dir)}: ${causeOf(error)}`, { cause: error });
  }
}

function write(files: ReadonlyMap<string, Buffer>, dir: string): void {
  const ledger = join(dir, LEDGER);
  const written = existsSync(ledger) ? readFileSync(ledger, "utf8").split(/\r?\n/) : [];
  const listed = new Set(written.filter(Boolean).map((line) => line.replace(/^\S+ {2}/, "")));
  const own = [...listed].filter((name) => {
    const path = join(dir, name);
    const isFile = lstatSync(path, { throwIfNoEntry: false })?.isFile() && staysInside(dir, path);
    return isFile && written.includes(lineOf(name, readFileSync(path)));
  });
  const foreign = [...files.keys()].filter(
    (name) => !own.includes(name) && lstatSync(join(dir, name), { throwIfNoEntry: false }),
  );
  if (foreign.length > 0) {
    throw new UsageError(`it would overwrite ${foreign.join(", ")}, which no export left there; choose another folder`);
  }
  const lines = [...files].map(([name, bytes]) => `${lineOf(name, bytes)}\n`).join("");
  // Both old and new count as its own until the end, so an export that is cut short can be run again.
  writeOutput(ledger, lines + written.join("\n"), LEDGER_OUTPUT);
  for (const [name, bytes] of files) replaceFile(join(dir, name), bytes);
  for (const name of own) if (!files.has(name)) rmSync(join(dir, name));
  replaceFile(ledger, lines);
}

function lineOf(name: string, bytes: Buffer): string {
  return `${createHash("sha256").update(bytes).digest("hex")}  ${name}`;
}
