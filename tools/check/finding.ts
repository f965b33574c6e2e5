/** What the checker reports. Lines and columns count from 1, and the end is the position after the last character. */
import type { TSESTree } from "@typescript-eslint/typescript-estree";

export interface Place {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface LocalFinding extends Place {
  readonly rule: string;
  readonly message: string;
  readonly instead: string;
  /** For `unknown-package`. A package is reported once, at whichever import is met first. */
  readonly package?: string;
}

export interface Finding extends LocalFinding {
  readonly file: string;
  /** For a file outside the listed zones: the imports that lead to it, from a listed file. */
  readonly chain?: readonly string[];
}

/** For a finding about a whole file. */
export const START_OF_FILE: Place = { line: 1, column: 1, endLine: 1, endColumn: 2 };

export function placeOf({ start, end }: TSESTree.SourceLocation): Place {
  return { line: start.line, column: start.column + 1, endLine: end.line, endColumn: end.column + 1 };
}

export function sentenceOf({ message, instead }: LocalFinding): string {
  return `${message}. ${instead[0].toUpperCase()}${instead.slice(1)}.`;
}
