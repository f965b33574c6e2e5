/** Reads JSON as people really save it. The text is looked at before it is built, so that a refusal costs one pass and no memory, and can give a line. */
import { attempt, fail, MAX_JSON_DEPTH, messageOf } from "../../values/internal.ts";

/** In bytes of UTF-8. An hour of play with two analogue sticks is about a fiftieth of this. */
export const MAX_FILE_LENGTH = 256 * 1024 * 1024;
/** A value at its own limit, with room for the file's structure around it. */
const MAX_FILE_DEPTH = MAX_JSON_DEPTH + 28;
/** Parsed, `{},` takes over twenty times its size, so the size of a file alone is a poor bound on memory. */
const MAX_FILE_VALUES = 20_000_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\,[]{}', (mark) =>
  mark.charCodeAt(0),
);

/** How files that are often taken for JSON begin, once read as UTF-8. */
const FOREIGN_FORMATS: readonly (readonly [start: RegExp, cause: string])[] = [
  [/^version https:\/\/git-lfs\./, "the file is a Git LFS pointer, not the content; fetch that with: git lfs pull"],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: gzip's first byte is one.
  [/^\x1f\uFFFD/, "the file is compressed with gzip; unpack it first"],
  [/^\uFFFD{0,2}\0?[^\0]\0[^\0]\0/, "the file is UTF-16 text; save it as UTF-8"],
  [/^(\uFFFDPNG|\uFFFD{4}..(JFIF|Exif)|GIF8[79]a|RIFF.{1,4}WEBP)/s, "the file is a picture, not text"],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: no text has them. JSON that is damaged gets its line instead.
  [/^(?!\s*[[{]).{0,256}?[\0-\x08]/s, "the file is binary data, not text"],
];

const MAX_CAUSE_LENGTH = 200;

export function parseJson(file: string): unknown {
  const text = file.replace(/^\uFEFF/, "");
  const foreign = foreignFormatOf(text);
  if (foreign) fail("bad-value", foreign);
  checkExtent(text);
  const parsed = attempt(() => JSON.parse(text));
  if (parsed.ok) return parsed.value;
  if (text.trim() === "") fail("bad-value", "the file is empty");
  if (/^<{7} /m.test(text))
    fail(
      "bad-value",
      "the file has merge conflict markers in it; resolve them (for a replay, run ticktape update; for a save, take one side whole)",
    );
  // The engine quotes the file, which may be no text.
  const cause = messageOf(parsed.error).replace(/\s+/g, " ").slice(0, MAX_CAUSE_LENGTH);
  const aside = /[\p{Cc}\uFFFD]/u.test(cause) ? "" : ` (${cause})`;
  return fail("bad-value", `the file is not JSON, or is cut short, at ${placeOfSyntaxError(text)}${aside}`);
}

/** What the file is instead of JSON, and what to do about it, if that can be told. */
export function foreignFormatOf(text: string): string | undefined {
  return FOREIGN_FORMATS.find(([start]) => start.test(text))?.[1];
}

/** Readers and writers both call this, so what is written can be read. */
export function checkExtent(text: string): void {
  // A code unit is one to three bytes, so most texts need no encoding to tell.
  const isTooLong =
    text.length > MAX_FILE_LENGTH ||
    (3 * text.length > MAX_FILE_LENGTH && new TextEncoder().encode(text).length > MAX_FILE_LENGTH);
  if (isTooLong) fail("bad-value", `the file is over the limit of ${MAX_FILE_LENGTH >> 20} MB`);
  for (let at = 0, depth = 0, values = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (code !== COMMA && ++depth > MAX_FILE_DEPTH)
        fail("bad-value", `${placeOf(text, at)}: the file is nested more than ${MAX_FILE_DEPTH} deep`);
      if (++values > MAX_FILE_VALUES) fail("bad-value", `the file is over the limit of ${MAX_FILE_VALUES} values`);
    }
  }
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

const PLAIN = String.raw`[^"\\\0-\x1f]*`;
const STRING = String.raw`"${PLAIN}(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})${PLAIN})*"`;
const SCALAR = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null`;

/** Where text that `JSON.parse` refused first goes wrong. Bun and Safari do not say. */
function placeOfSyntaxError(text: string): string {
  const token = new RegExp(String.raw`([ \t\r\n]*)(?:(${STRING})|(${SCALAR})|([[\]{},:]))?`, "y");
  const closers: string[] = [];
  // What may come next: a mark, `k` for a key, `s` for a string and `v` for another scalar.
  const VALUE = "sv[{";
  for (let allowed = VALUE; ; ) {
    const from = token.lastIndex;
    const [, space = "", string, scalar, mark = "?"] = token.exec(text) ?? [];
    const kind = string ? (allowed.includes("k") ? "k" : "s") : scalar ? "v" : mark;
    if (!allowed.includes(kind)) return placeOf(text, from + space.length);
    if (kind === "[" || kind === "{") closers.push(kind === "[" ? "]" : "}");
    if (kind === "]" || kind === "}") closers.pop();
    const closer = closers.at(-1);
    const item = closer === "}" ? "k" : VALUE;
    if (kind === "[" || kind === "{") allowed = item + closer;
    else if (kind === ",") allowed = item;
    else if (kind === "k") allowed = ":";
    else if (kind === ":") allowed = VALUE;
    else allowed = closer ? `,${closer}` : "";
  }
}

function placeOf(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", lineStart)) {
    line++;
    lineStart = at + 1;
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}
