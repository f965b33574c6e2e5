/** Generators of values and actions, weighted towards those that JSON handles badly. */
import * as fc from "fast-check";

export const number = fc.oneof(fc.double(), fc.constantFrom(-0, Number.NaN, 1 / 0, -1 / 0, 5e-324));
export const text = fc.oneof(
  fc.string({ unit: "binary", maxLength: 4 }),
  fc.constantFrom("$", "$$", "$a", "__proto__", "toJSON", "\ud800", "10", "9", "NaN"),
);
export const json = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    number,
    text,
    fc.constantFrom(null, true, false),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(fc.tuple(text, tie("value")), { maxLength: 3 }).map(Object.fromEntries),
  ),
})).value;

const unit = fc.oneof(fc.constant(0), fc.integer({ min: -1000, max: 1000 })).map((n) => n / 1000);
const act = (type, name, rest) =>
  fc.record({ type: fc.constant(type), name: fc.constant(name), player: fc.nat(1), ...rest });
export const anyAction = fc.oneof(
  act("press", "jump"),
  act("release", "jump"),
  act("axis", "move", { value: unit }),
  act("pointer", "aim", { x: unit, y: unit }),
  act("intent", "buy", { payload: fc.record({ item: text, extra: json }) }),
);
export const script = fc.array(fc.array(anyAction, { maxLength: 4 }), { minLength: 20, maxLength: 30 });
