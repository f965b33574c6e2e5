/** Writes a site into a folder. It replaces or removes only files that an export wrote and nobody has changed since. */
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { causeOf } from "../files/cause.ts";
import { type OutputKind, replaceFile, writeOutput } from "../files/write.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import type { Site } from "./site.ts";

/** In the format of `sha256sum`. */
const LEDGER = "ticktape-view.sha256";
const LEDGER_OUTPUT: OutputKind = {
  name: "an export's list of files",
  matches: (text) => text.split(/\r?\n/).every((line) => /^([\da-f]{64} {2}.+)?$/.test(line)),
};

export async function exportSite(site: Site, dir: string): Promise<void> {
  const files = new Map<string, Buffer>();
  for (const [name, blob] of site) files.set(name, Buffer.from(await blob.arrayBuffer()));
  try {
    write(files, dir);
  } catch (error) {
    throw new UsageError(`cannot export to ${shownPath(dir)}: ${causeOf(error)}`, { cause: error });
  }
}

function write(files: ReadonlyMap<string, Buffer>, dir: string): void {
  const ledger = join(dir, LEDGER);
  const written = existsSync(ledger) ? readFileSync(ledger, "utf8").split(/\r?\n/) : [];
  const present = existsSync(dir) ? readdirSync(dir) : [];
  const own = present.filter((name) => {
    const path = join(dir, name);
    const isListed = written.some((line) => line.endsWith(`  ${name}`));
    return isListed && lstatSync(path).isFile() && written.includes(lineOf(name, readFileSync(path)));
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
