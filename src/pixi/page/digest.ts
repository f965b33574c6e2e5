/** A running hash of one tick's calls. The core's hash is WebAssembly, which cannot be ready before the page's first script. */

const BITS = new DataView(new ArrayBuffer(8));
const MAX_DEPTH = 4;
const SHOWN_CHARACTERS = 200;

/** Objects that have no value of their own, such as textures, go by the order in which they were first met. */
const numbers = new WeakMap<object, number>();
let count = 0;

export class Digest {
  /** Each call in words, while someone wants them. */
  words: string[] | undefined;
  #low = 0;
  #high = 0;

  add(name: string, args: ArrayLike<unknown>): void {
    this.#text(name);
    this.#list(args, 0);
    this.words?.push(`${name}(${Array.from(args, wordsOf).join(", ")})`.slice(0, SHOWN_CHARACTERS));
  }

  /** And starts again. It is empty if there was no call. */
  take(): string {
    const halves = this.#low === 0 && this.#high === 0 ? [] : [this.#high, this.#low];
    [this.#low, this.#high] = [0, 0];
    return halves.map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }

  #value(value: unknown, depth: number): void {
    if (typeof value === "number") {
      // Engines differ in the bits of a NaN.
      BITS.setFloat64(0, Number.isNaN(value) ? Number.MAX_VALUE : value + 0);
      this.#word(BITS.getInt32(0));
      this.#word(BITS.getInt32(4));
    } else if (typeof value !== "object" || value === null)
      this.#text(typeof value === "function" ? "" : String(value));
    else if (value instanceof ArrayBuffer) this.#bytes(new Uint8Array(value));
    else if (ArrayBuffer.isView(value)) this.#bytes(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    else if (depth < MAX_DEPTH && Array.isArray(value)) this.#list(value, depth);
    else if (depth < MAX_DEPTH && isPlain(value)) this.#list(Object.entries(value).sort().flat(), depth);
    else this.#word(numberOf(value));
  }

  #list(items: ArrayLike<unknown>, depth: number): void {
    this.#word(items.length);
    for (let index = 0; index < items.length; index++) this.#value(items[index], depth + 1);
  }

  #text(text: string): void {
    this.#word(text.length);
    for (let index = 0; index < text.length; index++) this.#word(text.charCodeAt(index));
  }

  #bytes(bytes: Uint8Array): void {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const whole = bytes.length & ~3;
    this.#word(bytes.length);
    for (let at = 0; at < whole; at += 4) this.#word(view.getInt32(at, true));
    for (let at = whole; at < bytes.length; at++) this.#word(bytes[at]);
  }

  #word(word: number): void {
    const low = Math.imul(this.#low ^ word, 0x9e3779b1) + 1;
    this.#low = low ^ (low >>> 15);
    this.#high = Math.imul(this.#high + this.#low, 0x85ebca6b) ^ (this.#high >>> 13);
  }
}

function isPlain(value: object): boolean {
  return Object.getPrototypeOf(value) === Object.prototype;
}

function numberOf(value: object): number {
  if (!numbers.has(value)) numbers.set(value, ++count);
  return numbers.get(value) as number;
}

function wordsOf(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (ArrayBuffer.isView(value) || Array.isArray(value))
    return `[${Array.prototype.slice.call(value, 0, 16).map(wordsOf).join(", ")}]`;
  return isPlain(value) ? `{${Object.keys(value)}}` : `${value.constructor?.name} ${numberOf(value)}`;
}
