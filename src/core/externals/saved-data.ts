/**
 * What an external's `save` returns: plain data and typed arrays. Its keys keep their order, as the game's own code may
 * depend on it. In a snapshot it is JSON text, which no formatter reorders.
 */
import { base64 } from "@scure/base";
import {
  copyForeign,
  fromPortable,
  isPlainObject,
  type Json,
  refuse,
  type TypedArray,
  toPortable,
} from "../../values/internal.ts";

const TYPED_ARRAYS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
];

/** It shares nothing with `data`. Fails with the path of anything that a file cannot hold exactly. */
export function copySaved(data: unknown, place: string): unknown {
  return copyForeign(data, place, {
    keepsOrder: true,
    typed: (array) => typedFrom(kindOf(array), bytesOf(array), place),
  });
}

export function savedToText(data: unknown): string {
  function spell(value: unknown): Json {
    if (ArrayBuffer.isView(value)) return { $: kindOf(value as TypedArray), base64: base64.encode(bytesOf(value)) };
    if (Array.isArray(value)) return value.map(spell);
    if (!isPlainObject(value)) return toPortable(value as Json);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key.startsWith("$") ? `$${key}` : key, spell(item)]),
    );
  }
  return JSON.stringify(spell(data));
}

export function savedFromText(text: unknown, place: string): unknown {
  if (typeof text !== "string") refuse(place, "the text that a save has for this external", text);
  const revive = (_: string, value: unknown): unknown =>
    isPlainObject(value) && typeof value.$ === "string" && typeof value.base64 === "string"
      ? typedFrom(value.$, base64.decode(value.base64), place)
      : value;
  return fromPortable(JSON.parse(text, revive), place);
}

/** A `Buffer` counts as a `Uint8Array`. */
function kindOf(array: TypedArray): string {
  return array[Symbol.toStringTag];
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function typedFrom(kind: string, bytes: Uint8Array, place: string): TypedArray {
  const Kind =
    TYPED_ARRAYS.find(({ name }) => name === kind) ??
    refuse(`a typed array in ${place}`, "of 8 to 64-bit numbers", kind);
  return new Kind(bytes.slice().buffer);
}
