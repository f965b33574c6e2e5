export type { Policy, PolicyContext } from "./policy.ts";
