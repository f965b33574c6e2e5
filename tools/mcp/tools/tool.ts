/** How a tool is declared, and the schemas that several share. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import * as z from "zod";
import { RECORDED } from "../../host/flags/process-options.ts";
import type { Workbench } from "./workbench.ts";

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodObject;
  /** It changes neither the run nor a file. */
  readonly readOnly?: boolean;
  run(input: never, bench: Workbench): Promise<CallToolResult>;
}

interface Declaration<Shape extends z.ZodRawShape> extends Omit<Tool, "input" | "run"> {
  readonly input: Shape;
  run(input: z.output<z.ZodObject<Shape>>, bench: Workbench): Promise<CallToolResult>;
}

/** A misspelled argument is refused with the right ones, where dropping it would do something else in silence. */
export function tool<Shape extends z.ZodRawShape>(declaration: Declaration<Shape>): Tool {
  const known = Object.keys(declaration.input).join(", ");
  const error = (issue: z.core.$ZodRawIssue): string | undefined =>
    issue.code === "unrecognized_keys" ? `unknown argument ${issue.keys.join(", ")}; use: ${known}` : undefined;
  return { ...declaration, input: z.strictObject(declaration.input, { error }) };
}

/** The text holds all that the data does, for a client that shows its model only one of them. */
export function result(data: object, lines: readonly string[] = linesOf(data)): CallToolResult {
  return { structuredContent: { ...data }, content: [{ type: "text", text: lines.join("\n") }] };
}

/** One key to a line, and one item of a page to a line. */
function linesOf(data: object, indent = ""): string[] {
  return Object.entries(data).flatMap(([key, value]): string[] => {
    if (value === undefined) return [];
    if (key === "events") return [`${key}:`, ...linesOf(value, "  ")];
    if (key === "items") return value.map((item: unknown) => `${indent}- ${JSON.stringify(item)}`);
    return [`${indent}${key}: ${JSON.stringify(value)}`];
  });
}

export const revision = z
  .string()
  .optional()
  .describe(`Run this git revision's code, in place of today's. "${RECORDED}" is the file's own build.`);
