/** The one place where a difference is put into words. The terminal, a match and the viewer only lay them out. */
import type { Difference, Json } from "../../core/index.ts";
import { isPlainObject, show } from "../../values/internal.ts";

interface Form {
  /** The kinds whose word comes before the path. */
  readonly labelled: readonly Difference["kind"][];
  entity(entity: number | undefined, path: string): string;
  stream(path: string): string;
  /** An entity that only one side has. Without this, it is spelt as any value is. */
  whole?(components: readonly string[]): string;
}

const FORMS: Readonly<Record<"terminal" | "match" | "viewer", Form>> = {
  terminal: {
    labelled: ["resource", "part", "input"],
    entity: (entity, path) => `entity ${entity}  ${path}`.trimEnd(),
    stream: (path) => (path === "" ? "(root)" : JSON.stringify(path)),
    whole: (components) => `one with ${components.join(", ") || "no components"}`,
  },
  match: { labelled: [], entity: (entity, path) => `entity ${entity} ${path}`.trimEnd(), stream: show },
  // The viewer has a column for the entity.
  viewer: {
    labelled: ["input"],
    entity: (_, path) => path,
    stream: (path) => path || "(root)",
    whole: (components) => components.join(" ") || "no components",
  },
};

/** What differs, and its value on each side. The words hold text from the game, which is not escaped. */
export function differenceWords(
  difference: Difference,
  reader: keyof typeof FORMS,
  spell: (value: Json) => string = portableText,
): { subject: string; expected: string; actual: string } {
  const form = FORMS[reader];
  const { kind, path, expected, actual } = difference;
  const whole = kind === "entity" && path === "" ? form.whole : undefined;
  const side = (value: Json | undefined): string =>
    whole && isPlainObject(value) ? whole(Object.keys(value)) : valueText(value, spell);
  return { subject: subjectOf(difference, form), expected: side(expected), actual: side(actual) };
}

/** For people: the JSON of a value in its portable spelling, with its special numbers as a program writes them. */
export function portableText(value: Json): string {
  return JSON.stringify(value).replace(/\{"\$":"(-0|NaN|-?Infinity)"\}/g, "$1");
}

export function valueText(value: Json | undefined, spell: (value: Json) => string = portableText): string {
  return value === undefined ? "none" : spell(value);
}

/** The only parts that a game can declare are externals, and that is the word that its author knows. */
export function kindWord(kind: Difference["kind"]): string {
  return kind === "part" ? "external" : kind;
}

function subjectOf({ kind, entity, path }: Difference, form: Form): string {
  if (kind === "entity") return form.entity(entity, path);
  if (kind === "rng") return `rng ${form.stream(path)}`;
  return form.labelled.includes(kind) ? `${kindWord(kind)} ${path}` : path;
}
