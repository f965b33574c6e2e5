/** Prints what became of a new recording. */
import colors from "picocolors";
import type { PlayOut } from "../../src/bots/play-out.ts";
import type { Replay } from "../../src/replay/replay.ts";
import type { Written } from "../replays/write-replay.ts";
import { UNREPEATABLE } from "./update-report.ts";
import { crashLines, failureLines, refusalLines } from "./verify-report.ts";
import { counted, duration, indent, number, outcomeWords, plain } from "./words.ts";

export function recordLines({ length, tickRate, expected }: Replay, { written, replayed }: Written): string[] {
  if (replayed.status === "refused") return refusalLines(replayed);
  const file = plain(replayed.file);
  if (!written)
    return [
      `${colors.red("NOT WRITTEN")} ${file}`,
      ...indent([UNREPEATABLE, ...failureLines(replayed), "find it: ticktape check, or ticktape audit --seeds 5"]),
    ];
  const head = `${colors.green("WROTE")} ${file}  ${counted(length, "tick")} (${duration(length, tickRate)})`;
  if (replayed.crash) return [`${head}, up to a crash`, ...indent(crashLines(replayed.crash))];
  return [`${head}, ${outcomeWords(expected.outcome)}`];
}

/** Why a built-in policy's run is not what it was asked for. There are no lines if it is: `random` may well lose. */
export function shortfallLines(policy: string, { result, cause = "", tick, decisions }: PlayOut): string[] {
  if (result === "crash") return indent([`${plain(cause)} at tick ${number(tick)}`]);
  if (result === "win" || policy === "random") return [];
  const noWin = (what: string, next: string): string[] => indent([`${colors.red("no win")}: ${what}`, `try ${next}`]);
  if (policy === "clairvoyant") {
    return result === "loss"
      ? noWin("every line of legal choices loses on this seed", "another --seed")
      : noWin(
          "the search stopped at a limit, which proves nothing",
          "a higher --budget or --max-decisions, or another --seed",
        );
  }
  const others = "another --seed or --agent-seed, or --policy clairvoyant";
  return result === "loss"
    ? noWin(`${policy} lost`, `a higher --depth or --samples, ${others}`)
    : noWin(`${policy} was stopped after ${counted(decisions, "decision")}`, `a higher --max-decisions, ${others}`);
}
