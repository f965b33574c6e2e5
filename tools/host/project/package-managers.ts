/** The package managers that a project may use. Where a folder has the lockfiles of several, the first one here wins. */

export interface PackageManager {
  readonly name: "bun" | "pnpm" | "yarn" | "npm";
  readonly lockfiles: readonly string[];
  /** How CI installs exactly what the lockfile says. */
  readonly ci: string;
}

export const PACKAGE_MANAGERS: readonly PackageManager[] = [
  { name: "bun", lockfiles: ["bun.lock", "bun.lockb"], ci: "bun install --frozen-lockfile" },
  { name: "pnpm", lockfiles: ["pnpm-lock.yaml"], ci: "corepack pnpm install --frozen-lockfile" },
  { name: "yarn", lockfiles: ["yarn.lock"], ci: "corepack yarn install --frozen-lockfile" },
  { name: "npm", lockfiles: ["npm-shrinkwrap.json", "package-lock.json"], ci: "npm ci" },
];
