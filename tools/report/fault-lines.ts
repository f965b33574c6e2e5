/** A throw, a NaN or a broken invariant, in the same words whether `audit` or `fuzz` found it. */
import type { AuditFinding } from "../audit/finding.ts";
import { crashLines } from "./verify-report.ts";
import { atWords, plain } from "./words.ts";

export function faultLines(fault: Extract<AuditFinding, { kind: "crash" | "nan" | "invariant" }>): string[] {
  if (fault.kind === "crash") return crashLines(fault);
  const at = atWords(fault);
  if (fault.kind === "nan")
    return [`NaN was written ${at}: ${fault.entity ? `entity ${fault.entity}` : "resource"}  ${plain(fault.path)}`];
  const detail = fault.detail ? `: ${fault.detail}` : "";
  return [plain(`the invariant ${JSON.stringify(fault.name)} was broken ${at}${detail}`)];
}
