/** Who may use a server of ours: its own pages, at a loopback address. It imports nothing, so Vite can load it. */

const HOSTNAMES = ["127.0.0.1", "localhost", "[::1]"];

export function isLoopback(origin: string): boolean {
  return URL.canParse(origin) && HOSTNAMES.includes(new URL(origin).hostname);
}

/** Returns why the request must be refused, if it must. */
export function refusalOf(
  { headers, method }: Pick<Request, "headers" | "method">,
  port: number,
  scheme: "http" | "https" = "http",
): string | undefined {
  const host = headers.get("Host");
  if (!HOSTNAMES.some((name) => host === new URL(`${scheme}://${name}:${port}`).host))
    return "refused: this server answers only to its loopback address";
  const own = `${scheme}://${host}`;
  const isFollowedLink = method === "GET" && headers.get("Sec-Fetch-Dest") === "document";
  const site = isFollowedLink ? "none" : (headers.get("Sec-Fetch-Site") ?? "none");
  return (headers.get("Origin") ?? own) === own && (site === "none" || site === "same-origin")
    ? undefined
    : "refused: the request came from another origin";
}
