/** Reads JSON as people really save it, and checks it against a schema with an error that names the place. */
import type * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import { attempt, fail, messageOf, pathTo, show } from "../../core/internal.ts";
import { checkExtent, foreignFormatOf, placeOfSyntaxError } from "./json-text.ts";

export { MAX_FILE_LENGTH } from "./json-text.ts";

const MAX_ISSUE_LENGTH = 200;

export function parseJson(file: string): unknown {
  const text = file.replace(/^\uFEFF/, "");
  const foreign = foreignFormatOf(text);
  if (foreign) fail("bad-value", foreign);
  checkExtent(text);
  const parsed = attempt(() => JSON.parse(text));
  if (parsed.ok) return parsed.value;
  if (text.trim() === "") fail("bad-value", "the file is empty");
  if (/^<{7} /m.test(text))
    fail(
      "bad-value",
      "the file has merge conflict markers in it; for a replay, run ticktape update to resolve them, or else take one side whole",
    );
  return fail(
    "bad-value",
    `the file is not JSON, or is cut short, at ${placeOfSyntaxError(text)} (${messageOf(parsed.error).slice(0, MAX_ISSUE_LENGTH)})`,
  );
}

/** Returns `data` itself: zod's copy would drop a key named `__proto__`. */
export function conform<Schema extends z.ZodMiniType>(schema: Schema, data: unknown, place = ""): z.infer<Schema> {
  if (schema.safeParse(data).success) return data as z.infer<Schema>;
  // The locale is given per call, as setting it globally would change the user's own zod.
  const [issue] = schema.safeParse(data, { error: english().localeError, reportInput: true }).error?.issues ?? [];
  const path = (issue.path as (string | number)[]).reduce(pathTo, place) || "the top level";
  if (issue.input === undefined) return fail("bad-value", `${path} is missing`);
  return fail(
    "bad-value",
    `${path}: ${issue.message.slice(0, MAX_ISSUE_LENGTH)}${typeof issue.input === "object" ? "" : `, got ${show(issue.input)}`}`,
  );
}
