/** The viewer's page for a game that is a page. */
import { messageOf } from "../../../src/values/internal.ts";
import { PageFrame } from "./model/page-frame.ts";
import { gameOf, type PlayedPage } from "./model/played-page.ts";
import start, { type Start } from "./page.ts";

export default async function startOnPage({ data }: Pick<Start, "data">): Promise<void> {
  const { played, url }: { played: PlayedPage; url: string } = await (await fetch("played.json")).json();
  const page = new PageFrame(played, url);
  start({ game: gameOf(played), data, page });
  page.thumbnails = await fetch("thumbnails.json")
    .then((response) => response.json())
    .catch(messageOf);
  page.onChange();
}
