/** The addresses of a dev match. Each is that of the local run, with the match's id and whose window it is. */

export const PLAYERS = 2;

export interface Place {
  readonly id: string;
  readonly player: number;
}

/** Nothing, on a page that plays locally. */
export function placeInUrl(): Place | undefined {
  const query = new URLSearchParams(location.search);
  const id = query.get("match");
  return id ? { id, player: query.get("player") === "1" ? 1 : 0 } : undefined;
}

/** Without a place, the address of local play. */
export function addressOf(place?: Place, run: URL | string = location.href): string {
  const url = new URL(run);
  for (const name of ["match", "player", "paused", "tab"]) url.searchParams.delete(name);
  for (const [name, value] of Object.entries(place ? { match: place.id, player: place.player } : {}))
    url.searchParams.set(name, String(value));
  return url.href;
}

/** On the right half of the screen. With no opener it gets a thread of its own, so a breakpoint stops only one player. */
export function openWindow(address: string): void {
  const [width, height] = [Math.round(screen.availWidth / 2), screen.availHeight];
  open(address, "_blank", `noopener,popup,left=${width},top=0,width=${width},height=${height}`);
}
