/** What every command shares: how it is declared, its common flags, and the one place that prints its report. */

import { Command, InvalidArgumentError, Option } from "commander";
import { abridgedReport } from "../terminal/abridge.ts";

export interface CommonFlags {
  readonly json?: boolean;
  readonly format?: string;
  readonly game?: string;
  readonly revision?: string;
}

export interface Report {
  /** 0: all holds. 1: a finding or a divergence. 2: bad input. */
  readonly exitCode: 0 | 1 | 2;
  readonly data: object;
  readonly lines: readonly string[];
  /** Printed in place of `lines` by a command that offers `--format markdown`. */
  readonly markdown?: readonly string[];
}

export function reportingCommand(name: string, description: string): Command {
  return new Command(name).description(description).option("--json", "print one JSON object instead of text");
}

/** `--format`, with `text` as the default and these beside it. */
export function formatOption(...formats: readonly ("markdown" | "github" | "sarif")[]): Option {
  return new Option("--format <format>", "how to print the report")
    .choices(["text", ...formats])
    .default("text")
    .conflicts("json");
}

export function gameOption(): Option {
  return new Option("--game <module>", "the game's module, instead of those in ticktape.config.ts");
}

/** The flags that a suggested next command needs to find the same game. */
export function flagsToRepeat({ game, revision }: CommonFlags): string[] {
  return [...(game === undefined ? [] : ["--game", game]), ...(revision === undefined ? [] : ["--revision", revision])];
}

/** The options that the user typed, as against those that have their default. */
export function typedOptions(command: Command): Option[] {
  return command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === "cli");
}

export function integer(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      `Give a whole number ${max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`}.`,
    );
  };
}

/** For a flag that may be given several times. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** Reads `a,b` into the order of `known`. On its way through a script, PowerShell turns the commas into spaces. */
export function someOf<Name extends string>(known: readonly Name[]): (text: string) => Name[] {
  return (text) => {
    const names = text.trim().split(/\s*,\s*|\s+/);
    const unknown = names.find((name) => !known.includes(name as Name));
    if (unknown === undefined) return known.filter((name) => names.includes(name));
    throw new InvalidArgumentError(`"${unknown}" is not one of ${known.join(", ")}. Give any of them, with commas.`);
  };
}

export function print({ json, format }: CommonFlags, { exitCode, data, lines, markdown = lines }: Report): void {
  const shown = format === "markdown" ? markdown : lines;
  process.stdout.write(`${json ? JSON.stringify(abridgedReport(data), null, 2) : shown.join("\n")}\n`);
  process.exitCode = exitCode;
}

/** 2 if any file was bad input, else 1 if any failed, else 0. */
export function exitCodeOf(results: readonly { readonly ok: boolean; readonly status: string }[]): 0 | 1 | 2 {
  if (results.some(({ status }) => status === "refused")) return 2;
  return results.every(({ ok }) => ok) ? 0 : 1;
}
