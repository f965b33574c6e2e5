/** What a replay that a command records says that it was recorded on. */
export const THIS_ENGINE = `Bun ${process.versions.bun} on ${process.platform} ${process.arch}`;
