/** What the layers above need beyond the public names. It is no entry point of the package, and may change freely. */

export { claimsOf, goalOf, parseClaim, usualEndOf } from "./claims/claims.ts";
export { type JudgedRun, judgeRun } from "./claims/judge-run.ts";
export { type Goal, NOTHING_REACHED, type Reached, reachedAfter } from "./claims/reached.ts";
export { differenceWords, kindWord, portableText, valueText } from "./display/difference-words.ts";
export { type CountedGrid, countedGrid, type FoundGrid, gridsIn } from "./display/grids-in.ts";
export { shorten, shortenPair } from "./display/shorten-pair.ts";
export { chosenIn, defaultConfigOf, overridesIn } from "./file/config-overrides.ts";
export { conform } from "./file/conform.ts";
export { readReplay } from "./file/decode.ts";
export { isSameRun } from "./file/encode.ts";
export { checkExtent, foreignFormatOf, MAX_FILE_LENGTH, parseJson } from "./file/json-text.ts";
export { packKeyframes, unpackKeyframe } from "./file/keyframe.ts";
export { layOut } from "./file/lay-out.ts";
export { checkSnapshotLimits } from "./file/limits.ts";
export { packJson, unpackJson } from "./file/packed.ts";
export {
  endTickOf,
  firstTickOf,
  inStreamOrder,
  lastTickOf,
  MAX_REPLAY_TICKS,
  type Packed,
  REPLAY_FORMAT,
} from "./file/replay.ts";
export { replayJsonSchema } from "./file/schema.ts";
export { usableFingerprints } from "./history/fingerprints-of.ts";
export { checkRenumbered, findReferences, withSameEntities } from "./history/references.ts";
export { type Breach, RuleWatch } from "./observed/rule-watch.ts";
export { BROKEN, type Renames, renamedRule, ruleName, rulesMarked, TESTED, withMarks } from "./observed/rules.ts";
export {
  type CheckedInputs,
  checkInputs,
  checkTimedAction,
  giveAction,
  type RestartableInputs,
  releasesOf,
  timedAction,
  upTo,
} from "./playback/checked-inputs.ts";
export {
  ComparedPlayback,
  eventMismatches,
  firstMismatch,
  firstStateMismatch,
  type Outline,
  type Parting,
  partingAt,
  partingOfEvents,
  placeOfParting,
} from "./playback/compare.ts";
export {
  type CrashReport,
  crashOf,
  crashReportOf,
  type Fault,
  type NaNFault,
  type PlaybackFault,
  type Stop,
  systemFailureOf,
} from "./playback/fault.ts";
export { HealthWatch, INVARIANTS } from "./playback/health.ts";
export { migrateReplay } from "./playback/migrate-replay.ts";
export { PausableGame } from "./playback/pausable-game.ts";
export { Playback } from "./playback/playback.ts";
export { type Profile, SystemTimes } from "./playback/system-times.ts";
export { type SystemHash, SystemWatch } from "./playback/system-watch.ts";
export { type Place, watchingWrites } from "./playback/system-writes.ts";
export { type Emission, recordedTrace, type Trace, TracedPlayback } from "./playback/trace.ts";
export { BoundedRecording } from "./recording/flight-recorder.ts";
export { type LiveRecording, startRecording } from "./recording/record.ts";
export { rerunReplay } from "./recording/rerun.ts";
export { type Branch, canBranch, cutReplay, startBranch } from "./timeline/branch.ts";
export { estimateBytes } from "./timeline/checkpoints.ts";
export { Cursor } from "./timeline/cursor.ts";
export { compareWithKeyframe, keyframeFor } from "./timeline/expected.ts";
export { type Explanation, explainTick } from "./timeline/explain.ts";
export { Lane } from "./timeline/lane.ts";
export { openTimeline, Timeline } from "./timeline/timeline.ts";
export { expectFinite } from "./verify/admission.ts";
export { changeWords, editsOf } from "./verify/verdict-words.ts";
export type { Comparison } from "./verify/verify.ts";
export { type Account, type Agreement, accountOf, agreeTerms, type Terms } from "./versions/agree-terms.ts";
export { renamedClaim } from "./versions/renamed-claim.ts";
export { Translation } from "./versions/translation.ts";
export { writesBehind } from "./writes/fault-writes.ts";
export { type History, type HistoryRequest, historyInSteps } from "./writes/history.ts";
export { partingWrite } from "./writes/parting-write.ts";
export { overlaps, placeOf } from "./writes/places.ts";
