/** Checks JSON against a schema with an error that names the place. */
import type * as z from "zod/mini";
import english from "zod/v4/locales/en.js";
import { fail, pathTo, show } from "../../values/internal.ts";

const MAX_ISSUE_LENGTH = 200;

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
