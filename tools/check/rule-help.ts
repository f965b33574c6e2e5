/** What a code-scanning page shows about a rule, beside each finding's own message. */

export interface RuleHelp {
  /** What the rule finds, and why that matters. */
  readonly description: string;
  readonly remedy: string;
}

export const RULE_HELP: Readonly<Record<string, RuleHelp>> = {
  global: {
    description: "The clock, timers, the page, storage and every other impure global are inputs that no replay holds.",
    remedy: "Take time from `time.tick`, settings from the game's `config`, and outside events from actions.",
  },
  "math-random": {
    description: "`Math.random` has no seed, so no run that uses it can be repeated.",
    remedy: "Draw from the seeded `rng`.",
  },
  "approximate-math": {
    description: "Engines may round `Math.sin`, `Math.pow`, `**` and their kind differently, so players drift apart.",
    remedy: "Use ticktape's own maths functions, or multiply the power out.",
  },
  import: {
    description: "Simulation code that loads quarantined code or the runtime's modules takes in their hidden inputs.",
    remedy: "Let the renderer read the world, and send what comes from outside as actions or `config`.",
  },
  "unresolved-import": {
    description: "An import that leads nowhere, or whose name is computed, runs code that was not checked.",
    remedy: "Import a fixed name, and install or generate what it names.",
  },
  "impure-package": {
    description: "A package can read the clock or draw unseeded numbers on behalf of the code that calls it.",
    remedy: "Use the seeded `rng` and the sim's time in its place.",
  },
  "unknown-package": {
    description: "Installed packages are not read, so one that the checker does not know can hide any input.",
    remedy:
      "Make sure that it uses no clock, randomness or state of its own, then list it under `check.trustedPackages`.",
  },
  "portable-order": {
    description: "A library that loads before `ticktape/portable` can keep the engine's own functions.",
    remedy: "Import `ticktape/portable` first.",
  },
  "module-state": {
    description: "State in a module is in no save, and carries over from one run to the next in the same process.",
    remedy: "Keep it in a component or a resource.",
  },
  "sort-comparator": {
    description: "A comparator that returns a boolean, is inconsistent or draws a number sorts differently by engine.",
    remedy: "Return a negative number, zero or a positive number, from the two items alone.",
  },
  async: {
    description: "Asynchronous work ends outside the tick that began it, at a moment that no replay holds.",
    remedy: "Finish the work within the tick, or keep its progress in the world.",
  },
  locale: {
    description: "Locale methods answer by the player's language and the engine's Unicode data.",
    remedy: "Compare with `<` and `>`, and format values in the renderer.",
  },
  "no-throw": {
    description: "A `throw` in simulation code stops a tick halfway. This rule is off unless the config turns it on.",
    remedy: "Return the failure as a value.",
  },
  waiver: {
    description:
      "A waiver with no reason or an unknown rule, or a waiver or suppression that is unused, can hide a fault.",
    remedy: "Mend or delete the waiver. For a suppression, run `ticktape check --prune-suppressions`.",
  },
  "parse-error": {
    description: "This file has a syntax error, so neither it nor what it imports was checked.",
    remedy: "Fix the file, or list it under `check.ignore`.",
  },
  unreadable: {
    description: "This file or folder could not be opened, so nothing in it was checked.",
    remedy: "Mend its permissions or its link, or list it under `check.ignore`.",
  },
};
