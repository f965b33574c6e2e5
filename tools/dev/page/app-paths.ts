/** The addresses that a user's own page, its Vite server and the dev server behind that agree on. */

export const APP_SOCKET = "/__ticktape/socket";
export const APP_STYLES = "/__ticktape/dev.css";
/** In the address of a page that was opened for an agent, it holds the tab's id. */
export const APP_TAB = "ticktape-tab";
/** Vite's event for an edit to a game's own code. It comes before the reload. */
export const APP_NEW_RULES = "ticktape:new-rules";
