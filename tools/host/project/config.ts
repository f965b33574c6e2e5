/** The shape of `ticktape.config.ts`. Its paths are relative to the folder that it is in. */
import * as z from "zod/mini";

const path = z.string().check(z.minLength(1));

const zone = z.optional(z.array(path));

const check = z.strictObject({
  /** Folders, files or globs of simulation code. Default: `src`, or the whole project if there is none. */
  simulation: zone,
  /** Where the clock, the DOM and Pixi are allowed. It wins over `simulation`. Default: `src/pixi`. */
  quarantine: zone,
  /** Never read, even if imported. */
  ignore: zone,
  /** The installed packages that you vouch for, which simulation code may run unread. `@scope/*` names a whole scope. */
  trustedPackages: z.optional(
    z.readonly(
      z.array(
        z
          .string()
          .check(
            z.regex(
              /^(@[\w.-]+\/(\*|[\w.-]+)|\w[\w.-]*)$/,
              'must be the name of a package, such as "rot-js", or a scope, such as "@stdlib/*"',
            ),
          ),
      ),
    ),
  ),
  /** Turns rules on or off by name. All but `no-throw` are on by default. */
  rules: z.optional(z.record(z.string(), z.boolean())),
});

/** The runs of an audit that a game may be unable to make. */
export const RUN_NAMES = ["twice", "interleaved", "restore", "rewind", "load"] as const;

const text = z.string().check(z.regex(/\S/, "must not be blank"));

const auditWaiver = z
  .strictObject({
    /** The game's id. */
    game: text,
    run: z.optional(z.enum(RUN_NAMES)),
    finding: z.optional(z.enum(["hidden-input", "constant-external", "before-portable", "uncontrolled"])),
    /** As the finding gives it: the function, the external, the library, or what a page uses. */
    name: z.optional(text),
    /** The installed package that makes the call. Without it, only a call in the project's own code is waived. */
    package: z.optional(text),
    /** Why this cannot change a run. */
    reason: text,
  })
  .check(
    z.refine(({ run, finding }) => !run !== !finding, "must have either run or finding"),
    z.refine(({ finding, name }) => !finding || name, "must have the name that the finding gives"),
    z.refine(({ finding, name }) => finding || !name, "has a name, which only a finding can have"),
    z.refine(
      (waiver) => !waiver.package || waiver.finding === "hidden-input",
      "has a package, which only a hidden-input finding can have",
    ),
  );

const game = z
  .strictObject({
    /** Its default export is a game, and that of `renderer` is its renderer. */
    module: z.optional(path),
    renderer: z.optional(path),
    /** An HTML file, which is recorded as it is. The default export of `observe` runs in it, and returns its state. */
    page: z.optional(z.string().check(z.regex(/\.html?$/i, "must be an HTML file"))),
    observe: z.optional(path),
  })
  .check(
    z.refine(({ module, page }) => !module !== !page, "must have either module or page"),
    z.refine(({ module, renderer }) => module || !renderer, "has a renderer, which a page does not need"),
    z.refine(({ page, observe }) => page || !observe, "has observe, which only a page can have"),
  );

export const configSchema = z.strictObject({
  games: z.optional(z.array(game)),
  /** The folder of replays that CI checks. Default `fixtures/replays`. */
  fixtures: z.optional(path),
  check: z.optional(check),
  audit: z.optional(z.strictObject({ waivers: z.optional(z.array(auditWaiver)) })),
  /** Where each browser is, if it is not on PATH. For `webkit`, it is the path of its WebDriver. */
  browsers: z.optional(
    z.strictObject({ chromium: z.optional(path), firefox: z.optional(path), webkit: z.optional(path) }),
  ),
});

export type Config = z.infer<typeof configSchema>;
export type AuditWaiver = z.infer<typeof auditWaiver>;
export type RunName = (typeof RUN_NAMES)[number];
export type CheckConfig = z.infer<typeof check>;

/** What a waiver covers, for a report. */
export function waivedWords({ run, finding, name, package: from }: AuditWaiver): string {
  return run ? `the run ${run}` : `${finding} ${name}${from ? ` in ${from}` : ""}`;
}
