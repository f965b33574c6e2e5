/** The endings of the files, and the folder, that ticktape names itself. */

export const FAILURES_FOLDER = "failures";
export const REPLAY_SUFFIX = ".replay.json";
/** After the whole name of a save fixture: what that save loads as. */
export const PIN_SUFFIX = ".pin";
/** A file that is still being written. Only a process that is killed meanwhile leaves one behind. */
export const DRAFT_SUFFIX = ".ticktape-draft";
