/** A fixture's claims across a rename. */
import { parseClaim } from "../claims/claims.ts";
import { levelPath } from "../history/field-history.ts";

/** The same claim in today's names. `renames` are of a verdict. */
export function renamedClaim(text: string, renames: readonly { readonly from: string; readonly to: string }[]): string {
  const claim = parseClaim(text);
  if (claim.kind === "level") {
    const to = renames.find(({ from }) => from === levelPath(claim.name))?.to;
    return to === undefined ? text : `level ${JSON.parse(to.slice("level ".length))}`;
  }
  const rename = claim.kind === "count" ? renames.find(({ from }) => from === claim.name) : undefined;
  return rename ? text.replace(rename.from, () => rename.to) : text;
}
