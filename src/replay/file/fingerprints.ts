/**
 * What a fixture knows of its run beyond the hashes, as data. A print is a 48-bit hash of a history that depends on no
 * name, no entity number and no spawn order. docs/formats.md gives the method.
 */
import * as z from "zod/mini";
import { DEFINITION, MARKS } from "./replay.ts";

const count = z.int().check(z.gte(0));
const entity = z.int().check(z.gte(1));
const names = z.array(z.string());
const print = z.string().check(z.regex(/^[0-9a-f]{12}$/));
/** Four hex digits for each mark but the last, and twelve for that. */
const marks = z.string().check(z.regex(new RegExp(`^[0-9a-f]{${4 * (MARKS - 1) + 12}}$`)));

/** Twelve hex digits for each way to number the entities. */
const numbered = z.string().check(z.regex(/^[0-9a-f]{36}$/));

/**
 * A `component` has the history of which entities had it, and a `reference` is a field that holds an entity. A `key` is
 * one that an external's `observe` gave, and the only role that no game declares.
 */
const fieldRole = z.enum(["component", "entity", "reference", "once", "config", "level", "external", "key"]);
/** Whether a field had one value throughout, one for each holder, or a holder's value changed. */
const variety = z.enum(["uniform", "fixed", "changing"]);

export const fingerprints = z.strictObject({
  definition: z.literal(DEFINITION),
  /** For all that the game declared: the path, role, variety and marks. */
  fields: z.array(z.tuple([z.string(), fieldRole, variety, marks])),
  /** The components that entities were spawned with, and a print of when those entities were born and died. */
  kinds: z.array(z.tuple([names, print])),
  /**
   * The type, how many there were, and the marks of their ticks and payloads. If payloads hold entity numbers: the
   * paths of those, and marks that do not depend on them.
   */
  events: z.array(z.tuple([z.string(), count, marks, z.optional(names), z.optional(marks)])),
  /** Prints in which it counts which entity had what: by path, by type of event, and of when each entity died. */
  numbered: z.strictObject({
    fields: z.array(z.tuple([z.string(), numbered])),
    events: z.array(z.tuple([z.string(), numbered])),
    deaths: numbered,
  }),
  /** Of all the above and the run's hashes. */
  seal: print,
});

/** Of any other definition. They are kept, and only their events are read: format 2 has no other record of those. */
export const otherFingerprints = z.looseObject({
  definition: z.optional(count),
  events: z.array(z.tuple([z.string(), count, marks], z.unknown())),
});

/** An entity that the inputs give by number, described so that it can be found again under another. */
const referent = z.strictObject({
  entity,
  name: z.optional(z.string()),
  born: count,
  /** Its kind, as an index into `kinds`. */
  kind: count,
  /** Its place, from 0, among those of its kind that were born up to its tick; and how many those were. */
  order: z.tuple([count, count]),
  /** The same among those that were born just like it. */
  twin: z.tuple([count, count]),
  /** Six hex digits for each field of its kind, at its birth. */
  values: z.string().check(z.regex(/^([0-9a-f]{6})*$/)),
});

export const references = z.strictObject({
  /** For each of the game's own poses that takes entities: which arguments are those. */
  poses: z.array(z.tuple([z.string(), z.array(count)])),
  /** Every component that the game had. */
  components: names,
  /** The components of each kind, and the fields that describe an entity of it. */
  kinds: z.array(z.tuple([names, names])),
  entities: z.array(referent),
});

/** For people, and for `update`. `verify` checks nothing against it. */
export const summary = z.strictObject({
  ending: z.string(),
  events: z.optional(z.record(z.string(), count)),
  diagnostics: z.optional(z.record(z.string(), z.unknown())),
  /** What each single number that changed was at the end, by its path. */
  values: z.optional(z.record(z.string(), z.number())),
  /** Format 2 has this in place of `values`. */
  fields: z.optional(z.record(z.string(), z.string())),
});

export type FieldRole = z.infer<typeof fieldRole>;
export type Variety = z.infer<typeof variety>;
export type OtherFingerprints = z.infer<typeof otherFingerprints>;
export type Fingerprints = z.infer<typeof fingerprints>;
export type Referent = z.infer<typeof referent>;
export type References = z.infer<typeof references>;
export type Summary = Required<Omit<z.infer<typeof summary>, "ending" | "fields">>;
