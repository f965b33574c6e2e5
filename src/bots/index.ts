export { playPolicy } from "./play-policy.ts";
export type { Policy, PolicyContext } from "./policy.ts";
