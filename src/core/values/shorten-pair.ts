/** Shortens two texts for showing side by side. If they differ, so do the results, at the same first place. */

/** Each result has at most `width` characters, 4 or more, with `…` for what is left out. No character is split. */
export function shortenPair(left: string, right: string, width: number): [string, string] {
  const [a, b] = [[...left], [...right]];
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  // The difference goes in the middle, or further right if the texts end soon after it.
  const start = Math.max(0, Math.min(shared - (width >> 1), Math.max(a.length, b.length) - width));
  return [excerpt(a, start, width), excerpt(b, start, width)];
}

function excerpt(characters: readonly string[], start: number, width: number): string {
  const shown = characters.slice(start, start + width);
  if (start > 0) shown[0] = "…";
  if (start + width < characters.length) shown[width - 1] = "…";
  return shown.join("");
}
