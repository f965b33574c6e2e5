/** The flags that name and tune the built-in policies, for every command that lets one play. */
import { Command, InvalidArgumentError } from "commander";
import { DEFAULT_TUNING } from "../terminal/tuning.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { integer, typedOptions } from "./command.ts";

export function withPolicyOptions(command: Command): Command {
  return command
    .option("--samples <k>", "honest: determinizations per decision", integer(1, 10_000), DEFAULT_TUNING.samples)
    .option("--depth <n>", "honest: decisions to look ahead", integer(1, 8), DEFAULT_TUNING.depth)
    .option("--weight <name=value>", "honest: replace one of the game's weights; may be repeated", addWeight)
    .option(
      "--risk <r>",
      "honest: -1 judges by the worst sample, 0 by the mean, 1 by the best",
      between(-1, 1),
      DEFAULT_TUNING.risk,
    )
    .option(
      "--patience <n>",
      "honest: decisions without progress that make a plateau",
      integer(1),
      DEFAULT_TUNING.patience,
    )
    .option("--budget <n>", "clairvoyant: decisions to try per run", integer(1), DEFAULT_TUNING.budget)
    .option("--agent-seed <n>", "the seed of the policy's own choices", integer(0), DEFAULT_TUNING.agentSeed)
    .option("--max-decisions <n>", "stop a run after this many", integer(1), DEFAULT_TUNING.maxDecisions);
}

/** For a run in which no built-in policy plays. `needs` says what would make one play. */
export function refusePolicyOptions(command: Command, needs: string): void {
  const tuning = withPolicyOptions(new Command()).options.map(({ long }) => long);
  const idle = typedOptions(command).find(({ long }) => tuning.includes(long));
  if (idle) throw new UsageError(`${idle.long} tunes a built-in policy, so it needs ${needs}`);
}

function between(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}

function addWeight(text: string, weights: Record<string, number> = {}): Record<string, number> {
  const [, name, value] = /^(.+)=(\d*\.?\d+)$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Give it as name=value, such as health=2.");
  return { ...weights, [name]: Number(value) };
}
