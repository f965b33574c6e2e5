/** A display for a browser that cannot run headless. One that is started here admits only those who have its key. */
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../terminal/usage-error.ts";
import type { ProcessGroups } from "./process-groups.ts";

/** The variables that lead to it. There are none if the machine has a display already. */
export async function provideDisplay(groups: ProcessGroups): Promise<NodeJS.ProcessEnv> {
  if (process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return {};
  const xvfb = Bun.which("Xvfb");
  if (!xvfb)
    throw new UsageError("webkit needs a display, and there is none: install Xvfb (on Debian, apt install xvfb)");
  const authority = join(groups.folder, "Xauthority");
  writeFileSync(authority, authorityEntry());
  // It picks a free number and prints it. That leaves it an abstract socket alone, and no file to clear up.
  const server = groups.start([
    xvfb,
    "-displayfd",
    "1",
    "-auth",
    authority,
    "-nolisten",
    "tcp",
    "-nolisten",
    "unix",
    "-noreset",
  ]);
  const number = await server.until(() => server.output().match(/^(\d+)\n/m)?.[1]);
  return { DISPLAY: `:${number}`, XAUTHORITY: authority, GDK_BACKEND: "x11" };
}

/** A random key for any host and display number. After the family, each field follows its 16-bit length. */
function authorityEntry(): Buffer {
  const anyFamily = Buffer.of(0xff, 0xff);
  const fields = ["", "", "MIT-MAGIC-COOKIE-1"].map((text) => Buffer.from(text));
  return Buffer.concat([
    anyFamily,
    ...[...fields, randomBytes(16)].flatMap((field) => [Buffer.of(0, field.length), field]),
  ]);
}
