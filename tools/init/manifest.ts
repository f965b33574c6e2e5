/** Reads a package.json and adds to it by inserting text, so that every character it had stays as it was. */
import ts from "typescript";
import { parseJson } from "../../src/replay/internal.ts";
import { attempt, isPlainObject, messageOf } from "../../src/values/internal.ts";
import { readText } from "../host/files/read.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";

const DEPENDENCY_SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"] as const;

type Section = "scripts" | (typeof DEPENDENCY_SECTIONS)[number];
export type Manifest = Partial<Record<Section, Record<string, string>>> & {
  trustedDependencies?: string[];
  workspaces?: unknown;
};

/** For a file that will be written back, which would lose the bytes that are not UTF-8. */
export function readManifestText(file: string): string {
  const text = attempt(() => readText(file));
  if (!text.ok) throw unreadable(file, text.error);
  return text.value;
}

function unreadable(file: string, cause: unknown): UsageError {
  return new UsageError(`${shownPath(file)}: ${messageOf(cause)}; nothing was written`, { cause });
}

export function parseManifest(file: string, text: string): Manifest {
  const refusal = (reason: string) => new UsageError(`${shownPath(file)} ${reason}; nothing was written`);
  const parsed = attempt(() => parseJson(text));
  if (!parsed.ok) throw unreadable(file, parsed.error);
  if (!isPlainObject(parsed.value)) throw refusal("must hold an object");
  for (const section of ["scripts", ...DEPENDENCY_SECTIONS]) {
    if (section in parsed.value && !isPlainObject(parsed.value[section])) {
      throw refusal(`has a value for "${section}" that is not an object`);
    }
  }
  if ("trustedDependencies" in parsed.value && !Array.isArray(parsed.value.trustedDependencies)) {
    throw refusal('has a value for "trustedDependencies" that is not a list');
  }
  return parsed.value;
}

export function specOf(manifest: Manifest, name: string): string | undefined {
  return DEPENDENCY_SECTIONS.map((section) => manifest[section]?.[name]).find((spec) => typeof spec === "string");
}

/** The section must not have `key` yet. */
export function withEntry(text: string, section: Section, key: string, value: string): string {
  return appendTo(text, section, "{}", `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
}

export function withTrusted(text: string, name: string): string {
  return appendTo(text, "trustedDependencies", "[]", JSON.stringify(name));
}

/** A section that is missing is made, as `empty`. */
function appendTo(text: string, section: string, empty: "{}" | "[]", entry: string): string {
  const root = ts.parseJsonText("package.json", text).statements[0].expression as ts.ObjectLiteralExpression;
  const found = root.properties
    .filter(ts.isPropertyAssignment)
    .findLast(({ name }) => ts.isStringLiteral(name) && name.text === section);
  if (!found) return appendTo(append(text, root.properties, 1, `"${section}": ${empty}`), section, empty, entry);
  const value = found.initializer as ts.ObjectLiteralExpression | ts.ArrayLiteralExpression;
  return append(text, ts.isArrayLiteralExpression(value) ? value.elements : value.properties, 2, entry);
}

function append(text: string, members: ts.NodeArray<ts.Node>, depth: number, entry: string): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const newLine = (levels: number): string => lineEndingOf(text) + unit.repeat(levels);
  const last = members.at(-1);
  const at = last?.end ?? members.pos;
  const closing = "}]".includes(text[at]) && !last ? newLine(depth - 1) : "";
  return `${text.slice(0, at)}${last ? "," : ""}${newLine(depth)}${entry}${closing}${text.slice(at)}`;
}

export function lineEndingOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
