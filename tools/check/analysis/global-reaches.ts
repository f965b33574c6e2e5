/** Everything that a file takes from the global scope, under its plain name, worked out once for all rules. */
import type { Variable } from "@typescript-eslint/scope-manager";
import { oncePerFile, type SourceFile } from "../source/source-file.ts";
import { type FollowRules, follow, type Reach } from "./follow.ts";

export const GLOBAL_OBJECT = "globalThis";

const GLOBAL_OBJECT_NAMES = new Set([GLOBAL_OBJECT, "window", "self", "global"]);

/** Those for which the verdict depends on the member that is read, or on the arguments. */
const FOLLOWED = new Set([
  GLOBAL_OBJECT,
  ...["Math", "Math.pow", "Date", "Date()", "Temporal", "Function", "import.meta", "module", "require"],
]);

const trail: FollowRules = {
  member(name, key) {
    if (name === GLOBAL_OBJECT) return GLOBAL_OBJECT_NAMES.has(key) ? GLOBAL_OBJECT : key;
    return key === "require" && (name === "module" || name === "import.meta") ? key : `${name}.${key}`;
  },
  isFollowed: (name) => FOLLOWED.has(name),
};

const followed = oncePerFile((file) => {
  const names = file.globalUses.map((node) => ({ node, name: trail.member(GLOBAL_OBJECT, node.name) }));
  const metas = file.nodes("MetaProperty").filter(({ meta }) => meta.name === "import");
  const aliases = new Map<Variable, Set<string>>();
  const starts = [...names, ...metas.map((node) => ({ node, name: "import.meta" }))];
  return { reaches: follow(file, starts, trail, aliases), aliases };
});

export function globalReaches(file: SourceFile): readonly Reach[] {
  return followed(file).reaches;
}

/** The variables that hold `Math`, `Date`, the global object or another that is followed. */
export function globalAliases(file: SourceFile): ReadonlyMap<Variable, unknown> {
  return followed(file).aliases;
}
