/** The phrases that a sweep's text and its page share, so that both say the same. */
import type { Count, Entry, Flag, Row, Rung, SweepPlan, SweepReport, Tally } from "../../src/bots/internal.ts";
import { REPLAY_SUFFIX } from "../host/files/names.ts";
import { configWords } from "../host/flags/config-flag.ts";
import { isBuiltIn } from "../host/policies/named-policy.ts";
import { tuningWords } from "../host/terminal/tuning.ts";
import { command, counted, number, plain, slug } from "../host/terminal/words.ts";

const MAX_NAME_LENGTH = 50;

export const CAVEAT = "A win rate is a sample under one policy. It is no proof that a level cannot be won.";
const BUDGET_NOTES = {
  clairvoyant:
    "A capped clairvoyant run spent its search budget (--budget) or its decisions. It may still be winnable.",
  explore: "A capped explore run found no win within --search-ticks. It may still be winnable.",
};
export const GAP_NOTE = "The gap is clairvoyant less honest: what hidden information and a deeper search are worth.";

export interface Alert {
  readonly label: "FLAG" | "CRASH" | "FAIL";
  readonly title: string;
  readonly details: readonly string[];
  readonly command?: string;
}

export function percent(rate: number): string {
  return `${(rate * 100).toFixed(1)}%`;
}

export function intervalWords({ interval: { low, high } }: Tally): string {
  return `${(low * 100).toFixed(1)}-${percent(high)}`;
}

export function gapWords({ gap }: Rung): string {
  return gap === null ? "" : `${gap > 0 ? "+" : ""}${(gap * 100).toFixed(1)} points`;
}

export function levelName(level: string | null): string {
  return plain(level ?? "(whole game)");
}

export function countsWords(counts: readonly Count[]): string {
  return counts.map(({ name, count }) => `${plain(name)} ${number(count)}`).join(", ");
}

export function entryWords({ level, policy, cohort, seed }: Entry): string {
  return `${level === null ? "" : `level ${plain(level)}, `}${policy}, ${plain(cohort)}, seed ${seed}`;
}

/** `--config` goes over every cohort, so none of them is what its name alone would say. */
export function cohortWords({ config }: SweepPlan, cohort: string): string {
  return plain(cohort) + (Object.keys(config).length > 0 ? " + config" : "");
}

export function ladderWords({ plan, ladder, judgedBy }: SweepReport): string {
  const areAllTied = ladder.length > 1 && ladder.every(({ rank }) => rank === 1);
  const order = areAllTied ? "with every level tied" : "from easiest to hardest";
  return `${cohortWords(plan, plan.cohorts[0])}, ${order} for ${judgedBy}`;
}

export function rungName({ ladder }: SweepReport, rung: Rung): string {
  const isTied = ladder.some((other) => other !== rung && other.rank === rung.rank);
  return `${rung.rank}. ${levelName(rung.level)}${isTied ? " (tied)" : ""}`;
}

export function planWords({ levels, seeds, cohorts, policies, settings, config }: SweepPlan): string {
  const names = policies.map((policy) => (policy === "honest" ? `honest (K = ${settings.samples})` : policy));
  const sizes = [counted(levels.length, "level"), counted(seeds, "seed"), counted(cohorts.length, "cohort")];
  const values = Object.entries(config).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const changed = values.length > 0 ? `, with the config ${plain(values.join(", "))}` : "";
  return `${sizes.join(" x ")}, played by ${names.join(", ")}${changed}`;
}

/** Its win proves that there is one, and it is capped when its budget is spent. */
export function isSearch(policy: string): boolean {
  return Object.hasOwn(BUDGET_NOTES, policy);
}

export function budgetNotes({ results }: SweepReport): string[] {
  return Object.entries(BUDGET_NOTES).flatMap(([name, note]) =>
    results.some(({ policy, capped }) => policy === name && capped > 0) ? note : [],
  );
}

export function verdictWords({ plan, results, flags, judgedBy, belowMinimum }: SweepReport): string {
  const sum = (key: "games" | "capped" | "crashes"): number => results.reduce((total, row) => total + row[key], 0);
  const totals = `${counted(sum("games"), "play-out")}, ${number(sum("capped"))} capped, ${number(sum("crashes"))} crashed.`;
  const flagged = `${counted(flags.length, "level")} flagged, at ${percent(plan.flagAt)} or less for ${judgedBy} in the ${cohortWords(plan, plan.cohorts[0])}.`;
  const below = belowMinimum.length;
  const gate = below === 0 ? "Every level meets" : `${counted(below, "level is", "levels are")} below`;
  return [
    totals,
    flagged,
    ...(plan.minWinRate === null ? [] : [`${gate} the minimum of ${percent(plan.minWinRate)}.`]),
    ...(sum("crashes") === 0 ? [] : [`The sweep fails, because ${counted(sum("crashes"), "play-out")} crashed.`]),
  ].join(" ");
}

export function alertsOf(report: SweepReport): Alert[] {
  const { plan, flags, crashes, belowMinimum, judgedBy } = report;
  return [
    ...flags.map((flag) => flagAlert(flag, report)),
    ...crashes.map(
      (crash): Alert => ({
        label: "CRASH",
        title: `${levelName(crash.level)}: ${counted(crash.count, "play-out")}, in ${plain(JSON.stringify(crash.phase))}`,
        // What explore records is its win, and not a crash that it met on the way.
        details: [plain(crash.cause ?? ""), ...(crash.policy === "explore" ? ["--save <dir> writes its replay"] : [])],
        command: crash.policy === "explore" ? undefined : recordCommand(plan, crash, "crash"),
      }),
    ),
    ...belowMinimum.map(
      ({ level, winRate }): Alert => ({
        label: "FAIL",
        title: `${levelName(level)}: ${judgedBy} won ${percent(winRate)}, below --min-win-rate`,
        details: [],
      }),
    ),
  ];
}

function flagAlert(flag: Flag, { plan, judgedBy, results }: SweepReport): Alert {
  const { level, cause, capped, crashes, seed } = flag;
  const [cohort] = plan.cohorts;
  const isOwn = (row: Row): boolean => row.level === level && row.cohort === cohort;
  const judged = results.find((row) => isOwn(row) && row.policy === judgedBy) as Row;
  const proofs = results.find((row) => isOwn(row) && isSearch(row.policy) && row.wins > 0);
  const limit = isSearch(judgedBy) ? "search budget spent" : "out of decisions";
  return {
    label: "FLAG",
    title: `${levelName(level)}: ${judgedBy} won ${number(flag.wins)} of ${number(flag.games)} (${percent(flag.winRate)})`,
    details: [
      cause !== null && `${mainWords("cause", judged.lossesByCause)}; ${mainWords("phase", judged.lossesByPhase)}`,
      capped > 0 && `${limit} in ${counted(capped, "run")}, neither won nor lost`,
      crashes > 0 && `${counted(crashes, "run")} crashed`,
      proofs && `it can be won: ${proofs.policy} won ${counted(proofs.wins, "seed")}`,
    ].filter((detail) => typeof detail === "string"),
    command: recordCommand(plan, { level, policy: judgedBy, cohort, seed }, "run"),
  };
}

/** Every name that has the highest count. */
function mainWords(what: string, counts: readonly Count[]): string {
  const top = counts.filter(({ count }) => count === counts[0].count).map(({ name }) => plain(name));
  return top.length === 1
    ? `main ${what}: ${top[0]}`
    : `main ${what}s, tied at ${number(counts[0].count)} each: ${top.join(", ")}`;
}

/** The command for the first play-out, as the pattern for any other. */
export function patternCommand({ plan, judgedBy }: SweepReport): string {
  return recordCommand(plan, { level: plan.levels[0], policy: judgedBy, cohort: plan.cohorts[0], seed: 1 }, "run");
}

/** One plain file name, whatever the game calls things. */
export function replayName({ game }: SweepPlan, { level, policy, cohort, seed }: Entry, ending: string): string {
  const name = slug([game.id, level, cohort], MAX_NAME_LENGTH) || "game";
  return [name, slug([policy], MAX_NAME_LENGTH), ending, "seed", seed].join("-");
}

function recordCommand(plan: SweepPlan, entry: Entry, ending: string): string {
  const { weight = {}, ...numbers } = plan.settings;
  const weights = Object.entries(weight).flatMap(([name, value]) => ["--weight", `${name}=${value}`]);
  return command(
    ...["record", "--policy", entry.policy, "--seed", String(entry.seed)],
    ...(entry.level === null ? [] : ["--level", entry.level]),
    ...["--cohort", entry.cohort],
    ...(isBuiltIn(entry.policy) ? [...tuningWords(numbers), ...weights] : []),
    ...configWords(plan.config),
    ...(plan.game.module === undefined ? [] : ["--game", plan.game.module]),
    ...["--out", replayName(plan, entry, ending) + REPLAY_SUFFIX],
  );
}
