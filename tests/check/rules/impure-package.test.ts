import rule from "../../../tools/check/rules/impure-package.ts";
import { cases } from "./cases.js";

cases(rule, {
  fails: [
    'import { v4 as id } from "uuid"',
    'import * as uuid from "uuid"; uuid.v7()',
    'require("uuid/v4")',
    'const { nanoid } = await import("nanoid/non-secure")',
    'import _ from "lodash"; const l = _; l["sample"](list)',
    'import _ = require("lodash"); _.now()',
    'import { uniqueId } from "lodash-es"',
    'import pick from "lodash.samplesize"',
    'import pick from "lodash-es/sample.js"',
    'import { shuffle } from "lodash/fp"',
    'const { random } = require("underscore")',
    'import _ from "lodash"; _(list).map(f).shuffle().value()',
    'import { chain } from "lodash"; chain(list).sample()',
    'import _ from "lodash"; use(_)',
    'export { shuffle } from "lodash"',
    'export * from "uuid"',
    'import seedrandom from "seedrandom"; seedrandom()',
    'import dayjs from "dayjs"; dayjs()',
    'import { faker } from "@faker-js/faker"',
  ],
  passes: [
    'import { v5, validate } from "uuid"',
    'import { customRandom, urlAlphabet } from "nanoid"',
    'import _ from "lodash"; _.clamp(1, 2, 3); _(list).map(f).value().random; _.first(list).now',
    'import { type shuffle, sortBy } from "lodash-es"',
    'import clamp from "lodash/clamp"; use(clamp)',
    'import same from "lodash.isequal"; use(same)',
    'import _ from "lodash"; function f(_) { _.shuffle() }',
    'import { shuffle } from "./lodash"; import "uuid-parse"',
    'import seedrandom from "seedrandom"; seedrandom("a")()',
  ],
});
