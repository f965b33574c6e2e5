/** The endings of the files that ticktape names itself. */

export const REPLAY_SUFFIX = ".replay.json";
/** A file that is still being written. Only a process that is killed meanwhile leaves one behind. */
export const DRAFT_SUFFIX = ".ticktape-draft";
