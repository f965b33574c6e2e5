/** A running hash of one tick's calls. The core's hash is WebAssembly, which cannot be ready before the page's first script. */

const FLOAT = new Float64Array(1);
const HALVES = new Int32Array(FLOAT.buffer);
const MAX_DEPTH = 4;
const SHOWN_CHARACTERS = 200;
const SHOWN_ITEMS = 16;
/** Firefox keeps a matrix in 32 bits. */
const MATRIX_STEPS = 1000;

/** What an object with no value of its own is called, such as a uniform's location. */
export const names = new WeakMap<object, string>();

/** The rest, such as textures, go by the order in which those of their class were first met. */
const counts = new Map<unknown, number>();

export class Digest {
  /** Each call in words, while someone wants them. */
  words: string[] | undefined;
  #calls = 0;
  #low = 0;
  #high = 0;
  #call = 0;

  /** Gives 32 bits that stand for this call alone. */
  add(name: string, args: ArrayLike<unknown>): number {
    this.#call = 0;
    this.#text(name);
    this.#list(args, 0);
    this.#calls++;
    this.#low = mix(this.#low, this.#call);
    this.#high = Math.imul(this.#high + this.#low, 0x85ebca6b) ^ (this.#high >>> 13);
    this.words?.push(`${name}(${Array.from(args, (arg) => wordsOf(arg)).join(", ")})`.slice(0, SHOWN_CHARACTERS));
    return this.#call;
  }

  /** And starts again. It is empty if there was no call. */
  take(): string {
    const text = this.#calls === 0 ? "" : hex(this.#high) + hex(this.#low);
    this.#calls = this.#low = this.#high = 0;
    return text;
  }

  #value(value: unknown, depth: number): void {
    if (typeof value === "number") {
      // Engines differ in the bits of a NaN.
      FLOAT[0] = Number.isNaN(value) ? Number.MAX_VALUE : value + 0;
      this.#call = mix(mix(this.#call, HALVES[0]), HALVES[1]);
    } else if (typeof value !== "object" || value === null)
      this.#text(typeof value === "function" ? "" : String(value));
    else if (names.has(value)) this.#text(nameOf(value));
    else if (ArrayBuffer.isView(value)) this.#bytes(value.buffer, value.byteOffset, value.byteLength);
    else if (value instanceof ArrayBuffer) this.#bytes(value, 0, value.byteLength);
    else {
      const parts = depth < MAX_DEPTH ? partsOf(value) : undefined;
      if (parts) this.#list(parts, depth);
      else this.#text(nameOf(value));
    }
  }

  #list(items: ArrayLike<unknown>, depth: number): void {
    this.#call = mix(this.#call, items.length);
    for (let index = 0; index < items.length; index++) this.#value(items[index], depth + 1);
  }

  #text(text: string): void {
    let hash = mix(this.#call, text.length);
    for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
    this.#call = hash;
  }

  #bytes(buffer: ArrayBufferLike, start: number, length: number): void {
    const view = new DataView(buffer, start, length);
    const whole = length & ~3;
    let hash = mix(this.#call, length);
    for (let at = 0; at < whole; at += 4) hash = mix(hash, view.getInt32(at, true));
    for (let at = whole; at < length; at++) hash = mix(hash, view.getUint8(at));
    this.#call = hash;
  }
}

const scratch = new Digest();

/** Stands for these values in a question, which then holds none of the page's text. */
export function hashOf(...values: unknown[]): string {
  return hex(scratch.add("", values));
}

export function mix(hash: number, word: number): number {
  const mixed = (Math.imul(hash ^ word, 0x9e3779b1) + 1) | 0;
  return mixed ^ (mixed >>> 15);
}

/** The page's server has another port in each run, and a blob another address. */
export function withoutOrigin(text: string): string {
  if (!text.includes(location.host)) return text;
  return text
    .replace(/blob:[^\s"')]+/g, "blob:")
    .replaceAll(location.origin, "")
    .replaceAll(location.host, "");
}

/** A file goes by its path. The query is left out, since a dev server keeps times there. */
export function nameOfFile(address: string): string {
  return address.startsWith("data:") ? `data:${hashOf(address)}` : withoutOrigin(address).replace(/[?#].*/, "");
}

const files = new WeakMap<object, readonly [address: string, name: string]>();

export function nameOf(value: object): string {
  if (value instanceof HTMLImageElement || value instanceof HTMLMediaElement) {
    const address = value.src || value.querySelector("source")?.src || "";
    if (files.get(value)?.[0] !== address) files.set(value, [address, nameOfFile(address)]);
    return files.get(value)?.[1] as string;
  }
  if (!names.has(value)) {
    // A minifier may rename a class of the page's, but not the browser's class that it extends.
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    names.set(value, `${kind} ${counts.get(kind)}`);
  }
  return names.get(value) as string;
}

function hex(word: number): string {
  return (word >>> 0).toString(16).padStart(8, "0");
}

function partsOf(value: object): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof ImageData) return [value.width, value.data];
  if (value instanceof DOMMatrixReadOnly)
    return Array.from(value.toFloat64Array(), (part) => Math.round(part * MATRIX_STEPS) / MATRIX_STEPS);
  const isPlain = Object.getPrototypeOf(value) === Object.prototype;
  return isPlain
    ? Object.keys(value)
        .sort()
        .flatMap((key) => [key, Reflect.get(value, key)])
    : undefined;
}

function wordsOf(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof ArrayBuffer) return `${value.byteLength} bytes ${hashOf(value)}`;
  if (ArrayBuffer.isView(value)) {
    const { length } = value as Uint8Array;
    const first = Array.prototype.slice.call(value, 0, SHOWN_ITEMS).join(", ");
    // The hash comes first, so that two calls which differ far in are not cut to the same words.
    return length <= SHOWN_ITEMS ? `[${first}]` : `${length} numbers ${hashOf(value)} [${first}, ...]`;
  }
  const parts = names.has(value) || depth >= MAX_DEPTH ? undefined : partsOf(value);
  return parts ? `[${parts.map((part) => wordsOf(part, depth + 1)).join(", ")}]` : nameOf(value);
}
