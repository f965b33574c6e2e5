/** `--config`, in a form that every shell passes on: it needs no double quote inside a word, which those of Windows drop. */
import { InvalidArgumentError, Option } from "commander";

type Values = Record<string, unknown>;

const NAME = /^[A-Za-z_]\w*$/;
/** A value that opens like this was not meant as text, so a mistake in it is an error. */
const STRUCTURED = /^\s*[[{'"]/;

export function configOption(over: string): Option {
  const description = `a value for the game's config, such as speed=2, over ${over}; may be repeated`;
  return new Option("--config <name=value>", description).argParser(addValues);
}

/** The flags that give exactly these values, which are JSON. */
export function configWords(config: Values): string[] {
  return Object.entries(config).flatMap(([name, value]) => {
    if (!NAME.test(name)) return ["--config", spelled({ [name]: value })];
    const isBare = typeof value === "string" && NAME.test(value) && !/^(true|false|null|NaN|Infinity)$/.test(value);
    return ["--config", `${name}=${isBare ? value : spelled(value)}`];
  });
}

function addValues(text: string, earlier: Values = {}): Values {
  if (/^\s*\{/.test(text)) return { ...earlier, ...(parsed(text) as Values) };
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give it as name=value, such as speed=2.");
  return { ...earlier, [name]: parsed(value) };
}

function parsed(text: string): unknown {
  let value: unknown;
  try {
    value = Bun.JSON5.parse(text);
  } catch {
    if (!STRUCTURED.test(text)) return text;
    throw new InvalidArgumentError(
      `That is not JSON, or the shell took its quotes. Put text in single quotes and the whole in double ones, such as "deck=['ace',2]".`,
    );
  }
  if (isAllFinite(value)) return value;
  throw new InvalidArgumentError("Give only finite numbers.");
}

/** A sweep's plan is JSON, where any other number would turn into null. */
function isAllFinite(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value !== "object" || value === null || Object.values(value).every(isAllFinite);
}

/** As JSON5, with an escape for each character that some shell would act on. */
function spelled(value: unknown): string {
  if (typeof value === "string") {
    return `'${value.replace(/[^\w .,:/=+-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}'`;
  }
  if (Array.isArray(value)) return `[${value.map(spelled).join(",")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const entries = Object.entries(value).map(([key, item]) => `${NAME.test(key) ? key : spelled(key)}:${spelled(item)}`);
  return `{${entries.join(",")}}`;
}
