/** Reads a page and its scripts as a browser would, and says where their parts are in the text. */
import { type ImportSpecifier, initSync, parse as lex } from "es-module-lexer";
import { type DefaultTreeAdapterTypes, parse, type Token } from "parse5";
import { attempt, unlessThrows } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";

export interface Tag {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly place: Token.ElementLocation;
  /** What is between its tags, and where that starts. */
  readonly text: string;
  readonly textAt: number;
}

export function tagsOf(html: string): Tag[] {
  function within(node: DefaultTreeAdapterTypes.Node): Tag[] {
    const inner = "childNodes" in node ? node.childNodes.flatMap(within) : [];
    if (!("tagName" in node) || !node.sourceCodeLocation?.startTag) return inner;
    const place = node.sourceCodeLocation;
    const textAt = node.sourceCodeLocation.startTag.endOffset;
    const attributes = Object.fromEntries(node.attrs.map(({ name, value }) => [name, value]));
    const text = html.slice(textAt, place.endTag?.startOffset ?? textAt);
    return [{ name: node.tagName, attributes, place, text, textAt }, ...inner];
  }
  return within(parse(html, { sourceCodeLocationInfo: true }));
}

/** Whether a browser of today runs it. */
export function isScript({ name, attributes }: Tag): boolean {
  const isCode = /^(|module|(text|application)\/(x-)?(java|ecma)script)$/i.test(attributes.type?.trim() ?? "");
  return name === "script" && isCode && attributes.nomodule === undefined;
}

/** Without `import.meta`. `name` is for the error. */
export function importsOf(code: string, name: string): readonly ImportSpecifier[] {
  if (!/\b(import|export)\b/.test(code)) return [];
  initSync();
  const lexed = attempt(() => lex(code)[0]);
  if (lexed.ok) return lexed.value.filter(({ d }) => d !== -2);
  // The browser names a syntax error better, but an `import()` that we cannot find would run out of our hands.
  if (!/\bimport\s*\(/.test(code)) return [];
  const line = code.slice(0, (lexed.error as { idx?: number }).idx).split("\n").length;
  throw new UsageError(`${name} has a syntax error near line ${line}`);
}

/** By its byte-order mark, as UTF-8 if it can be, and else in the charset that it declares or the web's oldest. */
export function decode(bytes: Uint8Array): string {
  const as = (charset = "", fatal = false): string | undefined =>
    unlessThrows(() => new TextDecoder(charset as Bun.Encoding, { fatal }).decode(bytes));
  if (bytes[0] + bytes[1] === 0xff + 0xfe) return as(bytes[0] === 0xff ? "utf-16le" : "utf-16be") as string;
  const utf8 = as("utf-8", true);
  if (utf8 !== undefined) return utf8;
  const western = as("windows-1252") as string;
  return as(/<meta[^>]*charset=["']?([\w-]+)/i.exec(western)?.[1]) ?? western;
}
