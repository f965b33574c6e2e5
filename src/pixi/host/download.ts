/** Hands text to the user as a file. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads the URL some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
