/** The build of a page that names none. The Vite plugin sets it, and a bundler's `define` looks for these very words. */
export function pageBuild(): string | undefined {
  return (globalThis as { TICKTAPE_BUILD?: string }).TICKTAPE_BUILD;
}
