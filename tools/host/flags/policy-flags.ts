/** The flags that name and tune the built-in policies, for every command that lets one play. */
import { Command, InvalidArgumentError, Option } from "commander";
import { POLICY_NAMES } from "../../../src/bots/internal.ts";
import { DEFAULT_TUNING, TUNING_LIMITS } from "../terminal/tuning.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { integer, typedOptions } from "./command.ts";

/** `use` says what the command does with it. */
export function policyOption(use: string): Option {
  const kinds = `${POLICY_NAMES.join(", ")}, or a module whose default export turns read-only state into actions`;
  return new Option("--policy <name or module>", `${use}: ${kinds}`);
}

export function withPolicyOptions(command: Command): Command {
  const tuning = (flags: string, help: string): Option => {
    const option = new Option(flags, help);
    const name = option.attributeName() as keyof typeof DEFAULT_TUNING;
    return option
      .argParser((name === "risk" ? between : integer)(...TUNING_LIMITS[name]))
      .default(DEFAULT_TUNING[name]);
  };
  return command
    .addOption(tuning("--samples <k>", "honest: determinizations per decision"))
    .addOption(tuning("--depth <n>", "honest: decisions to look ahead"))
    .option("--weight <name=value>", "honest: replace one of the game's weights; may be repeated", addWeight)
    .addOption(tuning("--risk <r>", "honest: -1 judges by the worst sample, 0 by the mean, 1 by the best"))
    .addOption(tuning("--patience <n>", "honest: decisions without progress that make a plateau"))
    .addOption(tuning("--budget <n>", "clairvoyant: decisions to try per run"))
    .addOption(tuning("--agent-seed <n>", "the seed of the policy's own choices"))
    .addOption(tuning("--max-decisions <n>", "stop a run after this many"));
}

/** A flag that tunes is refused if none of the `policies` that play is built in. */
export function refuseIdleTuning(command: Command, policies: readonly (string | undefined)[]): void {
  if (POLICY_NAMES.some((name) => policies.includes(name))) return;
  const tuning = withPolicyOptions(new Command()).options.map(({ long }) => long);
  const idle = typedOptions(command).find(({ long }) => tuning.includes(long));
  const needs = `--policy to be one of ${POLICY_NAMES.join(", ")}`;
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
