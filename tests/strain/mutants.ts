/** Seeded damage to JSON text: to its structure, and to its bytes. */
import { createRng } from "../../src/core/kernel/rng.ts";

/** As text, since some have no value that `JSON.stringify` could write. */
const ODD_VALUES = [
  ...'null true 0 -0 -1 1 0.5 256 2147483647 2147483648 9007199254740991 1e300 1e999 "" "x" [] {} [[]] [null]'.split(
    " ",
  ),
  ...'"__proto__" "constructor" "toString" "$name" "hero" "$set" "$scene" "$remove" "pose" "axis-run"'.split(" "),
  ...['{"$":"NaN"}', '{"$":1}', '{"toString":1}', '{"__proto__":null}', '{"length":1e9}', '"1 . 1e9 -"'],
  ...[101, 20_000].map((depth) => "[".repeat(depth) + "]".repeat(depth)),
];
const ODD_KEYS = ["__proto__", "constructor", "toString", "toJSON", "$", "", "length", "payload", "$name"];
const MARKS = Buffer.from('{}[]",:\\-.e09 \0\n');
const HOLE = "a hole for raw text";

function slotsOf(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])]);
}

function inStructure(text, rng) {
  const data = JSON.parse(text);
  const slots = slotsOf(data);
  const [parent, key] = rng.pick(slots);
  const [donor, donorKey] = rng.pick(slots);
  const put = (name, value) => Object.defineProperty(parent, name, { value, enumerable: true });
  const isList = Array.isArray(parent);
  rng.pick([
    () => put(key, HOLE),
    () => put(key, HOLE),
    () => put(key, structuredClone(donor[donorKey])),
    () => (isList ? parent.splice(Number(key), 1) : delete parent[key]),
    () => (isList ? parent.push(parent[key]) : put(rng.pick(ODD_KEYS), parent[key])),
    () => put(key, typeof parent[key] === "number" ? parent[key] + rng.pick([-1, 1]) : [parent[key]]),
  ])();
  return JSON.stringify(data).replace(`"${HOLE}"`, () => rng.pick(ODD_VALUES));
}

function inBytes(text, rng) {
  const bytes = [...Buffer.from(text)];
  const at = rng.int(0, bytes.length - 1);
  rng.pick([
    () => bytes.splice(at),
    () => bytes.splice(at, rng.int(1, 20)),
    () => bytes.splice(at, 1, bytes[at] ^ (1 << rng.int(0, 7))),
    () => bytes.splice(at, 0, MARKS[rng.int(0, MARKS.length - 1)]),
    () => bytes.splice(rng.int(0, bytes.length), 0, ...bytes.slice(at, at + rng.int(1, 80))),
  ])();
  return Buffer.from(bytes).toString();
}

/** `FUZZ_SEED` and `FUZZ_RUNS` make a longer hunt. */
export function* mutantsOf(text, runs) {
  const rng = createRng(Number(process.env.FUZZ_SEED ?? 1));
  for (let run = Number(process.env.FUZZ_RUNS ?? runs); run > 0; run--) {
    yield rng.chance(0.7) ? inStructure(text, rng) : inBytes(text, rng);
  }
}
