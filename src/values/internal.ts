/** Errors, checks of values, and JSON. They know nothing of games, and load with no WebAssembly. Core exports the public ones. */

export {
  expectArray,
  expectFunction,
  expectInteger,
  expectObject,
  expectText,
  isPlainObject,
  listed,
  named,
  refuse,
  refuseName,
  show,
} from "./expect.ts";
export {
  attempt,
  attemptAs,
  type ErrorCode,
  endingWith,
  fail,
  messageOf,
  type Result,
  raise,
  TicktapeError,
  unwrap,
} from "./failure.ts";
export { type Gate, refuseWrite } from "./gate.ts";
export {
  copyForeign,
  copyJson,
  type Frozen,
  freezeJson,
  freezeState,
  isScalar,
  type Json,
  type JsonObject,
  keysToNumber,
  MAX_JSON_DEPTH,
  pathTo,
  type Scalar,
  sortedKeys,
  stepTo,
  type TypedArray,
} from "./json-value.ts";
export {
  expectWithin,
  MAX_DRAWS,
  MAX_FILE_ENTITIES,
  MAX_GRID_CELLS,
  MAX_LIST_ITEMS,
  MAX_MAP_ENTRIES,
  MAX_TICK,
  MAX_TICK_RATE,
} from "./limits.ts";
export { byName, compareText } from "./order.ts";
export { type FieldValues, fromPortable, toPortable } from "./portable.ts";
export { describeView, isView, type Plain, plainOf, seal, type View, valuesOf } from "./view.ts";
