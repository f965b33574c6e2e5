/** `ticktape/portable` changes a process for good, so whatever imports it runs in a process of its own. */
import { expect } from "bun:test";

/** What the program printed, as JSON. */
export async function printedBy(args, cwd = import.meta.dir) {
  const child = Bun.spawn([process.execPath, ...args], { cwd, stderr: "pipe" });
  const [out, err, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  expect({ code, err }).toEqual({ code: 0, err: "" });
  return JSON.parse(out);
}
