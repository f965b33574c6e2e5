export type { Desync, Match, MatchOptions } from "./client/match-api.ts";
export type { Limits as RelayLimits } from "./relay/limits.ts";
