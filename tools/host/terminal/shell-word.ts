/** Quotes one word of a command, so that the system's usual shell passes it on unchanged. */
export function shellWord(word: string, platform: NodeJS.Platform = process.platform): string {
  if (platform !== "win32") return /^[\w./:=,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  // To PowerShell a comma makes a list, and @ a splat.
  if (/^[\w./:=+-]+$/.test(word)) return word;
  // Double quotes suit both cmd and PowerShell, until a word holds something that either expands.
  if (!/["$`%!\u201c-\u201e]|\\$/.test(word)) return `"${word}"`;
  return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}
