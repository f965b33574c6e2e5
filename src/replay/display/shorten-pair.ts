/**
 * Shortens texts for showing, with `…` for what is left out. No character is split, and a number that is cut keeps its
 * exponent, as in `4.857…e-17`. A result has at most `width` characters, 4 or more, unless an exponent needs more.
 */

/** What is left of a number with an exponent, from a place in its digits on. */
const REST_OF_NUMBER = /^[\d.]*(e[+-]\d{1,3})(?!\d)/;
const LONGEST_NUMBER = "-2.2250738585072014e-308".length;
const LONGEST_EXPONENT = "e-308".length;

export function shorten(text: string, width: number): string {
  // A character may take two code units.
  return excerpt([...text.slice(0, 2 * width + LONGEST_NUMBER + 1)], 0, width, 0);
}

/** For showing side by side. If the texts differ, so do the results, at the same first place. */
export function shortenPair(left: string, right: string, width: number): [string, string] {
  const [a, b] = [[...left], [...right]];
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  // The difference goes in the middle, or further right if the texts end soon after it, or left to make room for an exponent.
  let start = Math.max(0, Math.min(shared - (width >> 1), Math.max(a.length, b.length) - width));
  const sides = (): [string, string] => [excerpt(a, start, width, shared), excerpt(b, start, width, shared)];
  while (start < shared - 1 && sides().some((side) => [...side].length > width)) start++;
  return sides();
}

/** It goes at least as far as the character at `needed`. */
function excerpt(characters: readonly string[], start: number, width: number, needed: number): string {
  const upTo = (end: number): string =>
    (start > 0 ? "…" : "") + characters.slice(start > 0 ? start + 1 : 0, end).join("");
  if (start + width >= characters.length) return upTo(characters.length);
  // Room for an exponent moves the cut back, and that may bring it into an earlier number.
  for (let end = start + width - 1; ; end--) {
    const shown = upTo(end) + endingAt(characters, end);
    if (end <= needed + 1 || [...shown].length <= width) return shown;
  }
}

/** What stands for the characters from `end` on, which may be within an exponent. */
function endingAt(characters: readonly string[], end: number): string {
  for (let from = end; from > 0 && from > end - LONGEST_EXPONENT; from--) {
    const [rest, exponent = ""] = REST_OF_NUMBER.exec(characters.slice(from, from + LONGEST_NUMBER).join("")) ?? [];
    if (rest === undefined || from + rest.length <= end || !/[\d.-]/.test(characters[from - 1])) continue;
    const more = from + rest.length < characters.length ? "…" : "";
    const digitsLeft = from + rest.length - exponent.length - end;
    return (digitsLeft > 0 ? `…${exponent}` : exponent.slice(-digitsLeft)) + more;
  }
  return "…";
}
