/** Bundles index.html into dist. The page is told its build, so that a room takes only players with the same rules. */
import { buildOfGames } from "ticktape/build";

const { outputs } = await Bun.build({
  entrypoints: [`${import.meta.dir}/index.html`],
  outdir: `${import.meta.dir}/dist`,
  minify: { whitespace: true, syntax: true, identifiers: true, keepNames: true },
  define: { "globalThis.TICKTAPE_BUILD": JSON.stringify(await buildOfGames(import.meta.dir)) },
});

for (const { path } of outputs) console.log(path);
